"""Reads a project folder into checked models, with a place for every fault."""
