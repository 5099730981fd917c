"""Draws the sample shop and writes it as two designs and one project for each engine."""
