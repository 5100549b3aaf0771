"""A deck: its odds, what its cards say, their fronts, its title card and its box."""
