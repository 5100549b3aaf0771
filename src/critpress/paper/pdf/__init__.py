"""From faces to files: typesetting, imposing on sheets, and images for print services."""
