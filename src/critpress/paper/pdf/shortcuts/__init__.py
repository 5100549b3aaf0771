"""Spares WeasyPrint work whose answer it already has. No byte of a PDF changes, and a test holds it to that.

These reach into WeasyPrint, so they are taken only in the release that they were checked against.
"""
