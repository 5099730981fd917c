"""The PSD and PSB syntax. Opening reads the layer records alone; pixels stay on disk until they are drawn."""
