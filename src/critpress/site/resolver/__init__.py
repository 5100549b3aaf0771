"""The crit resolver exports rules as a graph of steps and expressions, for a page to run."""
