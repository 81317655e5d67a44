"""One module for each page, with its views and its task. The words are in `text/`."""
