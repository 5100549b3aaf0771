"""Views are plain data for templates, with every number worked out and every text made safe."""
