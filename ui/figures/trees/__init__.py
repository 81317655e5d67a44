"""The lesson on trees, forests and boosting."""
