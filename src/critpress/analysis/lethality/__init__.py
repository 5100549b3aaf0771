"""Measures how deadly each system is, beside the same rules without crits."""
