"""The project's pictures, and the built-in icons."""
