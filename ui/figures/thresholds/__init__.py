"""The sheets of the lesson on thresholds and calibration."""
