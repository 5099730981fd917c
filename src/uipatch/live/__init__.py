"""The review page, live: a server on loopback over a blueprint's unsaved text."""

from uipatch.live.server import LiveReview

__all__ = ["LiveReview"]
