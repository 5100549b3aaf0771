"""Text as styled words, measured with the fonts' own widths."""
