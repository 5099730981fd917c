"""What a file holds for a field, as JSON for the lock file, and how to put that back."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.graph import Actor, Object
from uipatch.engines.unity.keys import COLOR_TINT, SPRITE_SWAP, STATE_KEYS
from uipatch.engines.unity.table import TABLE
from uipatch.engines.unity.values import NULL, Ref, Value, as_number, spell_number
from uipatch.engines.unity.writing import Writer
from uipatch.model import Field, Json

_TRANSITION = "Selectable.m_Transition"
# What a newer editor fills in when it saves an old file, which is nobody's edit.
_ADDED_ON_UPGRADE = {"Image.m_PixelsPerUnitMultiplier": "1"}


def to_json(value: Value) -> Json:
    return list(value) if isinstance(value, Ref) else value


def from_json(value: Json) -> Value:
    return Ref(*value) if isinstance(value, list) else str(value)


def held_value(member: Object, path: str) -> Value | None:
    """A local object's value, or the override of a nested one."""
    return member.get(path) if member.instance is None or path in member.overrides else None


def stored_keys(actor: Actor, field: Field) -> dict[str, Json]:
    held = {}
    for key, member, path in _leaves(actor, field):
        value = held_value(member, path)
        if isinstance(value, str) and field is not Field.TEXT and not path.endswith(".rgba"):
            value = spell_number(as_number(value))
        # The states share one transition. An unset state leaves it out where it follows from the others, so that
        # setting one state does not look like an edit of all four.
        if key == _TRANSITION:
            if member.get(STATE_KEYS[field]) not in (None, NULL) or value != _implied_transition(member, member.get):
                held[key] = value
        elif value is not None and (member.instance or value != _ADDED_ON_UPGRADE.get(key)):
            held[key] = to_json(value)
    return held


def restore_keys(writer: Writer, assets: Assets, actor: Actor, restores: Sequence[tuple[Field, Json]]) -> None:
    """Put back several fields of one node. Some share a key, on which the one that is still patched has the say."""
    for field, held in sorted(restores, key=lambda restore: _precedence(assets, *restore)):
        now = stored_keys(actor, field)
        for key, member, path in _leaves(actor, field):
            value = held.get(key, None if member.instance else _ADDED_ON_UPGRADE.get(key))
            if key == _TRANSITION and key not in held:
                value = _implied_transition(member, partial(writer.get, member))
            elif held.get(key) == now.get(key) and writer.get(member, path) == member.get(path):
                continue
            writer.store(member, path, None if value is None else from_json(value))


def _implied_transition(control: Object, value_of: Callable[[str], Value | None]) -> str | None:
    """What the file would hold if the control swapped sprites exactly when it has any."""
    transition = SPRITE_SWAP if any(value_of(key) not in (None, NULL) for key in STATE_KEYS.values()) else COLOR_TINT
    return None if control.inner and control.inner.get("m_Transition") == transition else transition


def _precedence(assets: Assets, field: Field, held: Json) -> tuple[bool, ...]:
    guid = Ref(*held.get("TMP.m_sharedMaterial", NULL)).guid
    made_here = (file := assets.named(guid)) is not None and assets.new_guid(file) == guid
    return made_here, field is Field.FONT, held.get(_TRANSITION) == SPRITE_SWAP, _TRANSITION in held


def _leaves(actor: Actor, field: Field) -> Iterator[tuple[str, Object, str]]:
    """Each value under the field's keys in the table: its name, object and path."""
    for key in TABLE.fields[field]:
        kind, _, path = key.partition(".")
        member = actor.transform if kind == "Transform" else actor.running(kind) or actor.find(kind)
        if member is None:
            continue
        # An override can hold a key that its source, saved by an older editor, does not.
        below = [leaf for leaf in member.document.field(path.partition(".")[0]) if leaf.startswith(f"{path}.")]
        for leaf in below or [path]:
            if not leaf.endswith(".serializedVersion"):
                yield f"{kind}.{leaf}", member, leaf
