"""Decides what goes on each face, and at what size. A back end then has the last word on what fits."""
