"""Reading a PSD and cutting sprites from it. numpy and Pillow are imported when the first pixel is drawn."""

from uipatch.design.document import Cutout, Design, open_design

__all__ = ["Cutout", "Design", "open_design"]
