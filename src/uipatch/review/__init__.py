"""Seeing a change before it is committed: previews, diffs and the review page."""
