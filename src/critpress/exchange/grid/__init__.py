"""Finds roll tables in rows of cells, whether from a sheet, a pipe table or a web page."""
