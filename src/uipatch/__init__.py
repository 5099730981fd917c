"""Reskin UI prefabs from new designs."""
