"""One module for each kind of printed piece."""
