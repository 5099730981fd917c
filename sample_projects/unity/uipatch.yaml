# The shop stretches over the screen, so its prefab does not say how large that is.
canvas: 1280x720
