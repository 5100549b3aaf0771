"""Figures that take many questions of the engine. No word for a reader is written here."""
