"""Samples whole fights from the solver's outcomes of one attack."""
