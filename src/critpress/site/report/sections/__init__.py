"""Each module makes one part of a system's page."""
