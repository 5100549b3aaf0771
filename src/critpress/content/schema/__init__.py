"""The shape of each YAML file. Values stay located text; `compile` gives them meaning."""
