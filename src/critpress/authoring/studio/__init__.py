"""The studio: what its page asks of Python, which runs in the browser."""
