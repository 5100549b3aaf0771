"""One module for each format that `export` and `import` write."""
