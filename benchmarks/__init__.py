"""Times critpress beside the tools that a user would pick instead. Run with `make bench`."""
