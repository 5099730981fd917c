"""Drafting a blueprint: matching a design's layers to a prefab's nodes, asking where in doubt, and editing the YAML."""
