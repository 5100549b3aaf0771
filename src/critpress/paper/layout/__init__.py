"""Decides what goes on each face, and at what size. WeasyPrint then has the last word on what fits."""
