"""Dice are values, with a notation, an exact distribution and single throws."""
