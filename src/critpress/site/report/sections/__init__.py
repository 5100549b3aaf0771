"""The sections of a system's page, one to a module."""
