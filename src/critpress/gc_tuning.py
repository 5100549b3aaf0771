"""How often Python looks for garbage, in the command and in its workers."""

import gc


def collect_seldom() -> None:
    """A build makes millions of objects that live on, and the default would search them again and again."""
    gc.set_threshold(100_000, 50, 100)
