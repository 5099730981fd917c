"""Makes prefabs that have no old counterpart: a design is read into an IR, and the IR compiled for an engine."""
