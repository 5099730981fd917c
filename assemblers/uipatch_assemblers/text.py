"""`text`: a label's words and style. Never its rectangle."""

from collections.abc import Iterator, Sequence
from typing import Literal

from uipatch.assembly import Assembler, Binding, Context, Options, Phase, Proposal
from uipatch.model import Align, Diagnostic, Field, Label, Layer, Node, Outline, Shadow, TypeSetting, refuse
from uipatch.model.paths import fold, listing
from uipatch_assemblers.keys import is_dynamic

ALIGN_SHARE: dict[Align, float] = {"left": 0, "justify": 0, "center": 0.5, "right": 1}
"""How far along a line its anchor lies."""

_SAME_PLACE = 4


class TextOptions(Options):
    content: Literal["design", "keep"] | None = None
    """Whose words to use. By default the design's, unless the old ones are a localisation key or hold placeholders."""


class TextAssembler(Assembler[TextOptions]):
    name = "text"
    fields = (Field.TEXT, Field.FONT, Field.FONT_SIZE, Field.COLOR, Field.ALIGN, Field.OUTLINE, Field.SHADOW)
    options = TextOptions
    phase = Phase.TEXT

    def accepts(self, node: Node) -> bool:
        return Field.TEXT in node.writable

    def propose(self, binding: Binding[TextOptions], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        layer = type_layer(binding.layers, context.excluded | binding.excluded)
        setting, label = layer.type, node.label
        assert setting is not None
        assert label is not None
        if binding.options.content == "design" or (binding.options.content is None and not is_dynamic(label.text)):
            yield Proposal(node, Field.TEXT, setting.text, layer)
            if setting.vertical and binding.allows(Field.TEXT):
                yield vertical_text(layer, node, "will show its words in horizontal lines")
        elif binding.options.content is None and binding.allows(Field.TEXT):
            message = f'"{node.path}" keeps its words, "{label.text}", which look like a key or a template.'
            yield Diagnostic("text-kept", message, "note", "`content: design` or `content: keep` settles it.")
        run = setting.main_run
        if run is None:
            return
        if len({(other.font, other.size, other.color) for other in setting.runs if other.text.strip()}) > 1:
            message = f'"{layer.path}" mixes styles, and "{node.path}" takes that of "{run.text.strip()}" throughout.'
            yield Diagnostic("mixed-styles", message, "warning", "Split the layer, or bind it as an image.")
        if font := context.fonts.get(fold(run.font)):
            yield Proposal(node, Field.FONT, font, layer)
        node_scale = node.transform.scale[1]
        if binding.frame and not binding.collapses(node_scale):
            scale = binding.frame.scale[1] / node_scale
            yield Proposal(node, Field.FONT_SIZE, max(1.0, round(run.size * scale, 2)), layer)
        else:
            scale = label.font_size / run.size if run.size else 1.0
        yield Proposal(node, Field.COLOR, run.color, layer)
        yield Proposal(node, Field.ALIGN, _alignment(binding, layer, setting, node, label), layer)
        if outline := setting.outline:
            yield Proposal(node, Field.OUTLINE, Outline(outline.color, round(outline.width * scale, 2)), layer)
        if shadow := setting.shadow:
            lengths = (round(length * scale, 2) for length in (shadow.dx, shadow.dy, shadow.blur))
            yield Proposal(node, Field.SHADOW, Shadow(shadow.color, *lengths), layer)


def vertical_text(layer: Layer, node: Node, outcome: str) -> Diagnostic:
    message = f'"{layer.path}" is vertical type, and "{node.path}" {outcome}.'
    remedy = "Bind the layer to an image node with `image`, or make it horizontal, with a line for each character."
    return Diagnostic("vertical-text", message, "warning", remedy, node=node.path)


def type_layer(sources: Sequence[Layer], excluded: frozenset[Layer]) -> Layer:
    """The source itself, or the one type layer in it."""
    found = [layer for source in sources for layer in source.walk() if layer.type and layer not in excluded]
    found = [layer for layer in found if layer.shown] or found
    if len(found) == 1:
        return found[0]
    if found:
        names = listing((layer.path for layer in found), 6)
        raise refuse("text-ambiguous", f'"{sources[0].path}" holds several type layers: {names}.', "Name one.")
    remedy = "Name a type layer; words that were rasterized can only be an image."
    raise refuse("not-text", f'"{sources[0].path}" is a {sources[0].kind} layer, not a type layer.', remedy)


def _alignment(binding: Binding[TextOptions], layer: Layer, setting: TypeSetting, node: Node, label: Label) -> Align:
    """One line of point text looks the same under any alignment, so designers leave it at left and centre it by eye.

    Taking that over would throw a centred label against its edge. Any other alignment was chosen, and is taken unless
    it would move words that the old one already puts in the right place.
    """
    if setting.vertical:  # Its alignment runs from top to bottom.
        return label.align
    if setting.box or "\n" in setting.text:
        return setting.align
    unchosen = setting.align == "left"
    if binding.frame is None or node.rect.empty:
        return label.align if unchosen else setting.align
    ink, box = binding.frame.bounds(layer.rect), node.transform.bounds(label.box or node.box)

    def miss(align: Align) -> float:
        return abs(box.x + (box.width - ink.width) * ALIGN_SHARE[align] - ink.x)

    anchor = binding.frame.point(*setting.anchor)[0]
    near = max(_SAME_PLACE, ink.height / 2)
    in_place = miss(label.align) <= near >= abs(ink.x + ink.width * ALIGN_SHARE[setting.align] - anchor)
    stays = (unchosen or in_place) and miss(label.align) + _SAME_PLACE < miss(setting.align)
    return label.align if stays else setting.align
