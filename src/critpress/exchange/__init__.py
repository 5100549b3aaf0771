"""Reads and writes roll tables in the formats of other tools."""
