"""Other tools' markup, to and from the inline Markdown that tables hold."""
