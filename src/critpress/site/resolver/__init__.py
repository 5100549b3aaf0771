"""The crit resolver: rules exported as a graph of steps and expressions, for a page to run."""
