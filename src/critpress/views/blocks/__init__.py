"""Each kind of block, worked out from the rules as a `BlockView`."""
