"""The rules engine. It touches no file, template or PDF."""
