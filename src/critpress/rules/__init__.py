"""The rules engine touches no file, template or PDF."""
