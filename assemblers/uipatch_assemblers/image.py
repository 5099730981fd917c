"""`image`: a node's sprite, its states and its tint. Never its rectangle."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, NonNegativeInt

from uipatch.assembly import Assembler, Binding, Context, FilePath, LayerPaths, Options, Phase, Proposal
from uipatch.model import STATE_FIELDS, WHITE, Color, Diagnostic, Field, Node, refuse
from uipatch.model.paths import did_you_mean, fold
lazy from uipatch_assemblers.art import sprites


def _tint(text: str) -> str:
    return "keep" if fold(text) == "keep" else Color.parse(text).hex


def _four_edges(value: Any) -> Any:
    return [0 if value == "none" else value] * 4 if isinstance(value, str | int) else value


_Edges = tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, NonNegativeInt]


class ArtOptions(Options):
    tint: Annotated[str, AfterValidator(_tint)] | None = None
    """`keep`, or a colour such as `"#FFCC00"`. New art is otherwise shown untinted. A tint alone needs no source."""
    bake_text: bool = False
    """Draw a group's type layers into its sprite."""
    border: Annotated[_Edges, BeforeValidator(_four_edges, json_schema_input_type=int | _Edges)] | None = None
    """The 9-slice, in the design's pixels: `[left, top, right, bottom]`, one number for all, or `0` for none.
    Otherwise it is found from the pixels."""


class ImageOptions(ArtOptions):
    file: FilePath | None = None
    """A PNG that stands in for `source`, at the design's scale."""
    clear: bool = False
    """Give the node a transparent sprite, for a part that the design dropped."""
    states: dict[Literal["hover", "pressed", "selected", "disabled"], LayerPaths] = pydantic.Field(default={})
    """The layers for the control's `hover`, `pressed`, `selected` and `disabled` states. Switches it to sprite swap."""
    frames: dict[FilePath, LayerPaths] = pydantic.Field(default={})
    """`old image: layer`, for the node's animation tracks in the same file."""


class ImageAssembler(Assembler[ImageOptions]):
    name = "image"
    fields = (Field.SPRITE, *STATE_FIELDS.values(), Field.TINT)
    options = ImageOptions
    phase = Phase.ART

    def accepts(self, node: Node) -> bool:
        return Field.SPRITE in node.writable

    def problems(self, options: ImageOptions) -> Iterator[str]:
        if options.clear and (options.source or options.file):
            yield "`clear` cannot go with a `source` or a `file`."
        if options.source and options.file and options.assembler == ("image",):
            yield "`file` stands in for `source`; give one of them."
        if not (_has_art(options) or options.states or options.frames or options.tint not in (None, "keep")):
            yield "The image assembler needs a `source`, a `file`, `clear: true`, `states`, `frames` or a `tint`."
        for state in options.states:
            if options.only is not None and STATE_FIELDS[state] not in options.only:
                yield f"`only` leaves out {STATE_FIELDS[state]}, which `states` would write."

    def variants(self, options: ImageOptions) -> Mapping[tuple[Field, str], Sequence[str]]:
        states = {(STATE_FIELDS[state], ""): paths for state, paths in options.states.items()}
        return states | {(Field.SPRITE, image): paths for image, paths in options.frames.items()}

    def propose(self, binding: Binding[ImageOptions], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        options = binding.options
        if options.states and node.control is None:
            remedy = "Target the image that the button or toggle swaps, or drop `states`."
            raise refuse("no-control", f'No button or toggle shows its states on "{node.path}".', remedy)
        if binding.allows(Field.SPRITE) or options.states:
            for found in sprites(binding, node, context):
                if isinstance(found, Diagnostic):
                    yield found
                elif found.detail:
                    yield found._replace(detail=_frame(node, found.detail))
                elif found.field is Field.SPRITE:
                    yield found
                    yield from (found._replace(node=node.control or node, field=f) for f in _woken(binding, node))
                else:
                    yield found._replace(node=node.control or node)
        if options.tint not in (None, "keep"):
            yield Proposal(node, Field.TINT, Color.parse(str(options.tint)))
        elif options.tint is None and (options.source or options.file) and Field.TINT in node.writable:
            yield Proposal(node, Field.TINT, WHITE)


def _woken(binding: Binding[ImageOptions], node: Node) -> list[Field]:
    """The states whose forgotten sprites `states` would bring to light. They get the normal one."""
    given, dormant = binding.options.states, node.control.dormant if node.control else ()
    left = (field for state, field in STATE_FIELDS.items() if given and state not in given)
    return [field for field in left if field in dormant and binding.allows(field)]


def _has_art(options: ImageOptions) -> bool:
    return bool(options.source or options.file or options.clear)


def _frame(node: Node, typed: str) -> str:
    """The animated image that a `frames` key means: its path, or any ending of that."""
    ending = "/" + fold(typed).rpartition("../")[2].rpartition("://")[2]
    found = [image for image in node.frames if ("/" + fold(image)).endswith(ending)]
    if len(found) != 1:
        remedy = did_you_mean(typed, node.frames) if node.frames else "No track in this file animates its sprite."
        raise refuse("frame-not-found", f'"{typed}" is not one of the images animated on "{node.path}".', remedy)
    return found[0]
