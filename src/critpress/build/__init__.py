"""The whole build: its pipeline, the one cache, workers and safe output."""
