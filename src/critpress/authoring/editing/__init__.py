"""Changes to the YAML that a person typed."""
