"""Many files in one run: on this machine's cores, or on a cluster."""
