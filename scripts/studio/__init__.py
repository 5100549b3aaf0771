"""Builds the studio's static folder."""
