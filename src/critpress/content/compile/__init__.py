"""Turns validated YAML into the models that the engine and the publisher use."""
