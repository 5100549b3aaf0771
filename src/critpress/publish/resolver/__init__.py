"""The crit resolver: rules exported as a graph of steps and lookup tables, for a page to walk."""
