"""Rules are written in these expressions and text placeholders."""
