"""The lethality report, as words, charts and pages."""
