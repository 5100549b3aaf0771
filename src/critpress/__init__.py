"""Printable critical-hit cards and references, with exact odds."""
