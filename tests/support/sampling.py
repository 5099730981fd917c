"""Keeps the suite short. UIPATCH_THOROUGH asks for every case."""

import os

THOROUGH = bool(os.environ.get("UIPATCH_THOROUGH"))


def some(files, most):
    """Evenly spread."""
    count = len(files) if THOROUGH else min(most, len(files))
    return [files[number * len(files) // count] for number in range(count)]
