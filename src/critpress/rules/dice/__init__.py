"""Dice as values: their notation, exact distributions and single throws."""
