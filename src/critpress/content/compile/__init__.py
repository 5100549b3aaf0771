"""Turns validated YAML into the models that the engine and the renderer use."""
