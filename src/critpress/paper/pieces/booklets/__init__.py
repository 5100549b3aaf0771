"""A booklet: its chapters, its contents and its pages."""
