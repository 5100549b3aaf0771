"""The back end that needs only a browser: it measures faces, and draws sheets as HTML."""
