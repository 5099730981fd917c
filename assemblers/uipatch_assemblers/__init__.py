"""The five assemblers."""
