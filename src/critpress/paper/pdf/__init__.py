"""The back end that makes files: WeasyPrint sets faces, and pikepdf places them."""
