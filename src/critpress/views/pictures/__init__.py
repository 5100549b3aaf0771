"""This folder prepares the project's pictures and the built-in icons."""
