"""Engines: the protocol, what they share, and a package for each."""
