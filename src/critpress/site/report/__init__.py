"""Puts the lethality figures into words, charts and pages."""
