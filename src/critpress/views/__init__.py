"""Plain data for templates: every number worked out, every text made safe."""
