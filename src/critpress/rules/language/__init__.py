"""The expressions and text placeholders that rules are written in."""
