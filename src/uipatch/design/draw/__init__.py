"""Drawing layers as Photoshop does, on numpy and Pillow. Sprites and whole designs take the same path."""
