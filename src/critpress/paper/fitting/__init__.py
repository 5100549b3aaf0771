"""From flows to faces that are known to fit. A back end, `pdf` or `browser`, sets and measures them."""
