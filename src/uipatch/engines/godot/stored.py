"""What each field's edit can overwrite, for the lock file, and putting it back.

`lines` are the node's own lines, with absent ones left out. A resource that several fields share is recorded by the
parts in effect, so that one field's record does not depend on whether another has made a copy of it.
"""

from collections.abc import Iterator

from uipatch.engines.godot import art, lettering, mounting, skins
from uipatch.engines.godot.dialect import SIDES, override_key
from uipatch.engines.godot.draft import NAME, Draft
from uipatch.engines.godot.minimum import SCALABLE
from uipatch.engines.godot.skins import Skin
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import ABSENT, Resource, from_json, to_json
from uipatch.model import STATE_FIELDS, Color, Field, Json
lazy from uipatch.engines.godot.scene import GodotScene

_MODULATION = ("self_modulate", "modulate")
_FITTING = ("custom_minimum_size", "expand_mode", "ignore_texture_size", "stretch_mode")
_BORDER = tuple(f"patch_margin_{side}" for side in SIDES)
_NINE_PATCH = (
    *_BORDER,
    *("axis_stretch_horizontal", "axis_stretch_vertical", "region_rect", "draw_center", "custom_minimum_size"),
)


def _own_keys(scene: GodotScene, element: Element, field: Field, detail: str) -> list[str]:
    """The node's properties that are recorded line by line."""
    skin, text = skins.skin_of(element, scene.themes), scene.layout.texts.get(element)
    keys: tuple[str | None, ...] = ()
    if field is Field.PREFAB:
        return [detail] if detail else []
    if field is Field.SPRITE and skin and not skin.style and not detail:
        extra = _NINE_PATCH if element.is_a("NinePatchRect") else _FITTING if element.is_a(*SCALABLE) else ()
        keys = (skin.key, *extra, "region_enabled" if element.is_a("Sprite2D") else None)
    elif field in STATE_FIELDS.values() and (state := skins.state_skins(element).get(field)):
        both = override_key("styles", "hover_pressed", element.major) if state.style == "pressed" else None
        keys = (state.key, both)
    elif field is Field.TINT:
        keys = (art.tint_key(element, skin), *_MODULATION)
    elif field in lettering.TEXT_FIELDS and text:
        home = lettering.home(text, field)
        keys = (*(() if home.holder else home.keys), *(_MODULATION if field is Field.COLOR and not skin else ()))
    elif field is Field.SIZE:
        keys = _FITTING if element.is_a(*SCALABLE) else _FITTING[:1]
        keys += _BORDER if element.is_a("NinePatchRect") else ()
    elif field is Field.POSITION and not element.is_a("Control"):
        keys = ("position",)
    return list(dict.fromkeys(element.key(key) for key in keys if key))


def _style_skin(scene: GodotScene, element: Element) -> Skin | None:
    skin = skins.skin_of(element, scene.themes)
    return skin if skin and skin.style else None


def _text_home(scene: GodotScene, element: Element, field: Field) -> lettering.Home | None:
    text = scene.layout.texts.get(element)
    return lettering.home(text, field) if text and field in lettering.TEXT_FIELDS else None


def _texture(element: Element) -> Json:
    return to_json(element.get("texture_normal") or element.get("texture"))


def stored(scene: GodotScene, element: Element, field: Field, detail: str) -> Json:
    draft, local = Draft(scene.themes), element.local
    record = {"lines": {key: to_json(local[key]) for key in _own_keys(scene, element, field, detail) if key in local}}
    return record | dict(_other_parts(scene, draft, element, field, detail))


def _other_parts(
    scene: GodotScene, draft: Draft, element: Element, field: Field, detail: str
) -> Iterator[tuple[str, Json]]:
    skin, home = _style_skin(scene, element), _text_home(scene, element, field)
    style = draft.resource(element, skin.key) if skin else None
    if field is Field.SPRITE and skin and not detail:
        bare = style and style.changed({NAME: None, skins.fill_key(style) or NAME: None})
        yield "style", to_json(bare or element.local.get(skin.key))
    if field is Field.SPRITE and (tracks := scene.frame_tracks(element)):
        yield "frames", {track.name: to_json(track.values) for track in tracks}
    if field is Field.TINT and skin:
        yield "fill", list(skins.style_fill(style or Resource("", {})))
    if home and home.holder and (held := draft.resource(element, home.holder)):
        yield "held", {key: to_json(held.props[key]) for key in home.keys if key in held.props}
    if field in (Field.POSITION, Field.SIZE) and element in scene.layout.placements:
        left, top, right, bottom = scene.layout.placements[element].offsets
        pair = (left, top) if field is Field.POSITION else (right - left, bottom - top)
        yield "offsets", [round(length, 9) for length in pair]
    if field is Field.SIZE and element.is_a(*SCALABLE, "NinePatchRect"):
        yield "texture", _texture(element)
    if field is Field.PREFAB and not detail:
        instance = element if element.source else mounting.mounted(element)
        yield "scene", instance.source.file if instance and instance.source else None
        overrides = mounting.overrides_in(instance) if instance else {}
        yield "overrides", {node: {k: to_json(v) for k, v in lines.items()} for node, lines in overrides.items()}


def restore(scene: GodotScene, draft: Draft, element: Element, field: Field, detail: str, record: Json) -> None:
    draft.changes.restored.add(element.id)
    lines = {key: from_json(value) for key, value in record.get("lines", {}).items()}
    # A size shares these lines with the sprite. They suit one image, so under any other the sprite's record has them.
    if "texture" not in record or record["texture"] == _texture(element):
        for key, value in (dict.fromkeys(_own_keys(scene, element, field, detail), ABSENT) | lines).items():
            draft.write(element, key, value)
    if skin := _style_skin(scene, element):
        _restore_style(draft, element, skin, record)
    for track in scene.frame_tracks(element):
        if len(values := from_json(record.get("frames", {}).get(track.name, []))) == len(track.values):
            art.swap_frames(draft, track, values)
    if "held" in record and (home := _text_home(scene, element, field)) and home.holder:
        draft.amend(element, home.holder, {key: from_json(record["held"].get(key)) for key in home.keys})
    if "offsets" in record and element.is_a("Control"):
        (x, y), placement = record["offsets"], draft.placement(element)
        left, top, right, bottom = placement.offsets
        moved, enlarged = placement.moved(x - left, y - top), placement.enlarged(x - right + left, y - bottom + top)
        draft.place(element, moved if field is Field.POSITION else enlarged)
    if "scene" in record:
        mounting.mount(scene, draft, element, record["scene"])
        _restore_overrides(draft, element, record["overrides"])


def _restore_style(draft: Draft, element: Element, skin: Skin, record: Json) -> None:
    current = draft.resource(element, skin.key)
    if "style" in record:
        style = from_json(record["style"])
        if isinstance(style, Resource):
            draft.revise(element, skin.key, skins.filled(style, skins.style_fill(current or style)))
        else:
            draft.write(element, skin.key, ABSENT if style is None else style)
    elif "fill" in record and current:
        draft.revise(element, skin.key, skins.filled(current, Color(*record["fill"])))


def _restore_overrides(draft: Draft, element: Element, wanted: dict[str, dict[str, Json]]) -> None:
    instance = element if element.source else mounting.mounted(element)
    present = mounting.overrides_in(instance) if instance else {}
    for node in {**present, **wanted}:
        lines = {key: from_json(value) for key, value in wanted.get(node, {}).items()}
        if lines != present.get(node) or node in draft.changes.dropped:
            draft.changes.lines[node] = dict.fromkeys(present.get(node, ()), ABSENT) | lines
            draft.changes.restored.add(node)
            draft.changes.dropped.discard(node)
