"""Each field's edit, as changes to a draft."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from uipatch.engines.godot import art, imports, mounting, skins
from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.draft import Draft
from uipatch.engines.godot.layout import Placement
from uipatch.engines.godot.lettering import TEXT_FIELDS, set_text_field
from uipatch.engines.godot.minimum import SCALABLE, follows_texture
from uipatch.engines.godot.rewriting import rewrite
from uipatch.engines.godot.stored import restore
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External, construct, kept
from uipatch.engines.godot.view import owns_modulate
from uipatch.engines.protocol import Splice
from uipatch.model import WHITE, Color, Diagnostic, Edit, Field, NewSprite, Restore, Shift, Size, UipatchError, refuse
from uipatch.model.paths import listing
lazy from uipatch.engines.godot.scene import GodotScene


def splice(scene: GodotScene, edits: Sequence[Edit]) -> Splice:
    draft = Draft(scene.themes)
    diagnostics: list[Diagnostic] = []
    for edit in sorted(edits, key=_turn):
        try:
            found = list(_apply(scene, draft, edit))
        except UipatchError as error:
            found = list(error.diagnostics)
        diagnostics += [replace(fault.at(edit.origin), node=scene.nodes[edit.node].path) for fault in found]
    return Splice(rewrite(scene.document, scene.elements, draft.changes, scene.library), diagnostics)


def _turn(edit: Edit) -> tuple[bool, bool]:
    """A tint goes onto the new style. A named frame beats the sprite's own swap, but the sprite restores all frames."""
    return edit.field is Field.TINT, bool(edit.detail) != isinstance(edit.value, Restore)


def _apply(scene: GodotScene, draft: Draft, edit: Edit) -> Iterator[Diagnostic]:
    element, node, value = scene.elements[edit.node], scene.nodes[edit.node], edit.value
    if isinstance(value, Restore):
        restore(scene, draft, element, edit.field, edit.detail, value.stored)
    elif edit.field not in node.writable and not edit.detail:
        raise refuse("field-unsupported", f'"{node.path}" cannot take a new {edit.field}.', node.limits.get(edit.field))
    elif isinstance(value, NewSprite):
        _set_art(scene, draft, element, edit, value)
    elif isinstance(value, Color):
        _set_color(scene, draft, element, edit.field, value)
    elif edit.field in TEXT_FIELDS:
        set_text_field(draft, scene.layout.texts[element], edit.field, value)
    elif isinstance(value, Shift):
        _move(draft, element, value)
    elif isinstance(value, Size):
        _resize(scene, draft, element, value)
    elif edit.detail:
        mounting.set_slot(draft, element, edit.detail, str(value))
    elif lost := mounting.mount(scene, draft, element, str(value)):
        message = f"{value} has no such nodes, so the overrides of {listing(lost, 5)} are dropped."
        yield Diagnostic("overrides-dropped", message, "warning")


def _set_art(scene: GodotScene, draft: Draft, element: Element, edit: Edit, new: NewSprite) -> None:
    node, skin = scene.nodes[element.id], skins.skin_of(element, scene.themes)
    olds = (node.states.get(edit.field), node.graphic.sprite if node.graphic else None)
    replaced = edit.detail or next((old.file for old in olds if old and old.file), None)
    imports.create(scene.library, new.file, replaced)
    if edit.field is not Field.SPRITE:
        art.set_state(draft, element, skins.state_skins(element)[edit.field], new)
    elif skin:
        if not edit.detail:
            art.set_sprite(draft, scene.layout, element, skin, new)
        old = External(edit.detail) if edit.detail else element.get(skin.key)
        for track in scene.frame_tracks(element) if old else ():
            pairs = zip(track.values, art.drafted_frames(draft, track), strict=True)
            art.swap_frames(draft, track, [External(new.file) if saved == old else now for saved, now in pairs])


def _set_color(scene: GodotScene, draft: Draft, element: Element, field: Field, value: Color) -> None:
    node, owns = scene.nodes[element.id], owns_modulate(element, scene.tracks.get(element, ()))
    if field is Field.TINT:
        if node.graphic and node.graphic.tint.rgba8 != value.rgba8:
            art.set_tint(draft, element, skins.skin_of(element, scene.themes), value, owns)
    elif node.label and node.label.color.rgba8 != value.rgba8:
        set_text_field(draft, scene.layout.texts[element], field, value)
        if not node.graphic:
            art.modulate(draft, element, WHITE, owns)


def _move(draft: Draft, element: Element, shift: Shift) -> None:
    if element.is_a("Control"):
        _place(draft, element, draft.placement(element).moved(*shift))
    elif any(shift):
        x, y = element.pair("position")
        draft.put(element, "position", construct("Vector2", x + shift.dx, y + shift.dy), construct("Vector2", 0, 0))


def _resize(scene: GodotScene, draft: Draft, element: Element, size: Size) -> None:
    """In a container the minimum size is the only lever. Elsewhere it is lowered if it is in the way."""
    layout = scene.layout
    old, stated = layout.rects[element].size, element.pair("custom_minimum_size")
    if size == old:
        return
    lifted = _lift_minimum(scene, draft, element, size)
    # A side that stays is left alone, unless it was the image that held it up.
    stays = [new == was and not lifted for new, was in zip(size, old, strict=True)]
    if is_managed(element):
        art.set_minimum(draft, element, Size(*(stated[axis] if stays[axis] else size[axis] for axis in (0, 1))))
        return
    art.set_minimum(draft, element, Size(*map(min, stated, size, strict=True)))
    placement = draft.placement(element)
    stored = placement.stored_rect(layout.area(element)).size
    _place(draft, element, placement.enlarged(*(0 if stays[axis] else size[axis] - stored[axis] for axis in (0, 1))))


def _lift_minimum(scene: GodotScene, draft: Draft, element: Element, size: Size) -> bool:
    """Let the image take the new size. True if it no longer sets the node's minimum."""
    if element.is_a("NinePatchRect"):
        art.narrow_border(draft, element, size)
    if not element.is_a(*SCALABLE):
        return False
    image = scene.themes.texture_size(element.get("texture_normal") or element.get("texture"))
    too_large = follows_texture(element) and (image.width > size.width or image.height > size.height)
    if too_large or image == scene.layout.rects[element].size:
        art.scale_to_fit(draft, element)
        return follows_texture(element)
    return False


def _place(draft: Draft, element: Element, wanted: Placement) -> None:
    pairs = zip(draft.placement(element).offsets, wanted.offsets, strict=True)
    draft.place(element, replace(wanted, offsets=[old if new == old else kept(new) for old, new in pairs]))
