"""One module for each kind of file that `import` reads."""
