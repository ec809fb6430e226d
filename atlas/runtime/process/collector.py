"""The pace of Python's garbage collector."""

import gc


def collect_seldom() -> None:
    # A turn makes a great many short-lived objects, and the usual pace of collection costs a fifth of its time.
    # A collection stops every thread: the young ones are kept short, and the older, of up to a second or two, rare.
    gc.set_threshold(10_000, 2_000, 10)
