"""Exact odds come from the rules as a graph of states, and the equations over it."""
