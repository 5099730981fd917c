"""What an assembler is given and what it gives back. Assemblers know no engine."""

from uipatch.assembly.assembler import Art, Assembler, Binding, Context, Phase, Proposal
from uipatch.assembly.options import FilePath, LayerPaths, Model, Options, Paths

__all__ = [
    "Art",
    "Assembler",
    "Binding",
    "Context",
    "FilePath",
    "LayerPaths",
    "Model",
    "Options",
    "Paths",
    "Phase",
    "Proposal",
]
