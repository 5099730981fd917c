"""The files that users keep: blueprints, settings and lock files."""
