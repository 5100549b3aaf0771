"""Tables on paper: measured, reshaped to fit, given column widths, and set as atoms."""
