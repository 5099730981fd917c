"""The five assemblers. Each has its options, its whitelist and its logic in one module."""

from typing import Any

from uipatch.assembly import Assembler
from uipatch_assemblers.image import ImageAssembler
from uipatch_assemblers.layout import LayoutAssembler
from uipatch_assemblers.list import ListAssembler
from uipatch_assemblers.mount import MountAssembler
from uipatch_assemblers.text import TextAssembler

ASSEMBLERS: dict[str, Assembler[Any]] = {
    assembler.name: assembler
    for assembler in (ImageAssembler(), TextAssembler(), ListAssembler(), MountAssembler(), LayoutAssembler())
}
