"""Writes the shop as Godot 4.6 saves it."""

import hashlib
import re

from PIL import ImageColor

from sample_projects.maker import shop
from sample_projects.maker.shop import Files, Label, Node, Sprite

Properties = dict[str, object]

SIDES = ("left", "top", "right", "bottom")
IMPORT = """[remap]

importer="texture"
type="CompressedTexture2D"
uid="{uid}"
path="{cache}"
metadata={{
"vram_texture": false
}}

[deps]

source_file="res://{path}"
dest_files=["{cache}"]

[params]

compress/mode=0
compress/high_quality=false
compress/lossy_quality=0.7
compress/uastc_level=0
compress/rdo_quality_loss=0.0
compress/hdr_compression=1
compress/normal_map=0
compress/channel_pack=0
mipmaps/generate=false
mipmaps/limit=-1
roughness/mode=0
roughness/src_normal=""
process/channel_remap/red=0
process/channel_remap/green=1
process/channel_remap/blue=2
process/channel_remap/alpha=3
process/fix_alpha_border=true
process/premult_alpha=false
process/normal_map_invert_y=false
process/hdr_as_srgb=false
process/hdr_clamp_exposure=false
process/size_limit=0
detect_3d/compress_to=1
"""


def files() -> Files:
    made: Files = {}
    for root in shop.prefabs().values():
        made[_scene_path(root)] = _Scene(root).text()
        if root.script:
            made[_script_path(root) + ".uid"] = _uid(_script_path(root)) + "\n"
    for sprite in shop.sprites().values():
        path = _sprite_path(sprite)
        cache = f"res://.godot/imported/{sprite.name}.png-{hashlib.md5(f'res://{path}'.encode()).hexdigest()}.ctex"
        made |= {path: sprite.image, path + ".import": IMPORT.format(uid=_uid(path), cache=cache, path=path)}
    return made


class _Scene:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._externals: dict[str, tuple[str, str]] = {}
        self._styles: list[str] = []
        self._nodes: list[str] = []
        self._connections: list[str] = []
        self._editable: list[str] = []
        self._visit(root, None)

    def text(self) -> str:
        externals = "".join(
            f'[ext_resource type="{kind}" uid="{_uid(path)}" path="res://{path}" id="{name}"]\n'
            for path, (kind, name) in self._externals.items()
        )
        header = f'[gd_scene format=3 uid="{_uid(_scene_path(self._root))}"]\n'
        blocks = [header, externals, *self._styles, *self._nodes, "".join(self._connections), "".join(self._editable)]
        return "\n".join(filter(None, blocks))

    def _visit(self, node: Node, parent: Node | None) -> None:
        path = shop.paths(self._root)[node]
        header = f'node name="{node.name}"'
        kind, properties = ("", {}) if node.prefab else self._content(node)
        header += f' type="{kind}"' if kind else ""
        header += f' parent="{shop.paths(self._root)[parent]}"' if parent else ""
        header += f" unique_id={_unique_id(self._root, node)}"
        if node.script:
            inside = [name for name, target in node.fields.items() if target in node.walk()]
            header += f" node_paths=PackedStringArray({', '.join(_quoted(_snake(name)) for name in inside)})"
            properties["script"] = self._external("Script", _script_path(node))
            properties |= {_snake(name): self._field(target) for name, target in node.fields.items()}
        if node.prefab:
            header += f" instance={self._external('PackedScene', _scene_path(node.prefab))}"
        self._nodes.append(_block(header, _placement(node, parent, kind) | properties))
        if node.on_click:
            method = f"_on_{_snake(node.on_click)}_pressed"
            self._connections.append(f'[connection signal="pressed" from="{path}" to="." method="{method}"]\n')
        if node.prefab and node.overrides:
            self._override(node, node.prefab, path)
        for child in node.children:
            self._visit(child, node)

    def _override(self, node: Node, source: Node, path: str) -> None:
        self._editable.append(f'[editable path="{path}"]\n')
        for index, child in enumerate(source.children):
            value = node.overrides.get(child.name)
            if value not in (None, child.sprite, child.label and child.label.text):
                changed = {"texture": self._texture(value)} if isinstance(value, Sprite) else {"text": _quoted(value)}
                header = f'node name="{child.name}" parent="{path}" index="{index}"'
                self._nodes.append(_block(f"{header} unique_id={_unique_id(source, child)}", changed))

    def _content(self, node: Node) -> tuple[str, Properties]:
        if node.label:
            return "Label", _label(node.label)
        if node.grid:
            gaps = {f"theme_override_constants/{axis}_separation": shop.GRID_GAP for axis in "hv"}
            return "GridContainer", gaps | {"columns": shop.GRID_COLUMNS}
        if not node.sprite:
            return "Control", {} if node is self._root else {"mouse_filter": 2}
        if node.states:
            faces = {"normal": node.sprite} | {state: node.states[state] for state in ("pressed", "hover", "disabled")}
            styles = {f"theme_override_styles/{state}": self._style(sprite) for state, sprite in faces.items()}
            return "Button", {"focus_mode": 0} | styles
        texture = self._texture(node.sprite)
        if node.on_click:
            return "TextureButton", {"texture_normal": texture, "ignore_texture_size": "true", "stretch_mode": 0}
        if any(node.sprite.border):
            return "NinePatchRect", {"texture": texture} | _margins("patch_margin", node.sprite, int)
        return "TextureRect", {"mouse_filter": 2, "texture": texture, "expand_mode": 1}

    def _field(self, target: Node) -> str:
        path = shop.paths(self._root).get(target)
        return f'NodePath("{path}")' if path else self._external("PackedScene", _scene_path(target))

    def _style(self, sprite: Sprite) -> str:
        name = f"StyleBoxTexture_{_letters(sprite.name)[:5]}"
        properties = {"texture": self._texture(sprite)} | _margins("texture_margin", sprite, float)
        self._styles.append(_block(f'sub_resource type="StyleBoxTexture" id="{name}"', properties))
        return f'SubResource("{name}")'

    def _texture(self, sprite: Sprite) -> str:
        return self._external("Texture2D", _sprite_path(sprite))

    def _external(self, kind: str, path: str) -> str:
        _, name = self._externals.setdefault(path, (kind, f"{len(self._externals) + 1}_{_letters(path)[-5:]}"))
        return f'ExtResource("{name}")'


def _placement(node: Node, parent: Node | None, kind: str) -> Properties:
    """Each node hangs from its parent's top left, but for the window, which stays in the middle of the screen."""
    grow = {"grow_horizontal": 2, "grow_vertical": 2}
    mode = {"layout_mode": 1 if parent else 3}
    if node.stretch:
        return mode | {"anchors_preset": 15, "anchor_right": 1.0, "anchor_bottom": 1.0} | grow
    if not parent:
        size = {"custom_minimum_size": f"Vector2{node.box.size}"}
        return size | mode | {"anchors_preset": 0} | _offsets(node, 0, 0)
    if parent.grid:
        return {"layout_mode": 2}
    if parent.stretch:
        anchors = {f"anchor_{side}": 0.5 for side in SIDES}
        return mode | {"anchors_preset": 8} | anchors | _offsets(node, *parent.box.center) | grow
    return ({"anchors_preset": 0} if kind == "Control" else {"layout_mode": 0}) | _offsets(node, *parent.box[:2])


def _offsets(node: Node, origin_x: float, origin_y: float) -> Properties:
    x, y = node.box.x - origin_x, node.box.y - origin_y
    edges = (x, y, x + node.box.width, y + node.box.height)
    return {f"offset_{side}": float(edge) for side, edge in zip(SIDES, edges, strict=True) if edge}


def _margins(prefix: str, sprite: Sprite, number: type[float]) -> Properties:
    return {f"{prefix}_{side}": number(width) for side, width in zip(SIDES, sprite.border, strict=True) if width}


def _label(label: Label) -> Properties:
    theme = {
        "colors/font_color": _color(label.color),
        "colors/font_shadow_color": label.shadow and "Color(0, 0, 0, 0.4)",
        "colors/font_outline_color": label.outline and _color(label.outline),
        "constants/shadow_offset_x": label.shadow and "0",
        "constants/shadow_offset_y": label.shadow and shop.SHADOW_DROP,
        # An outline reaches a quarter of `outline_size` beyond the glyphs.
        "constants/outline_size": label.outline and 4 * shop.OUTLINE_WIDTH,
        "font_sizes/font_size": label.size,
    }
    overrides = {f"theme_override_{key}": value for key, value in theme.items() if value}
    return overrides | {"text": _quoted(label.text), "horizontal_alignment": 1, "vertical_alignment": 1}


def _block(header: str, properties: Properties) -> str:
    return f"[{header}]\n" + "".join(f"{key} = {value}\n" for key, value in properties.items())


def _quoted(text: str) -> str:
    return f'"{text}"'


def _color(color: str) -> str:
    return f"Color({', '.join(shop.float32(part / 255) for part in ImageColor.getcolor(color, 'RGBA'))})"


def _snake(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def _scene_path(root: Node) -> str:
    return f"ui/{_snake(root.name)}.tscn"


def _script_path(root: Node) -> str:
    return f"scripts/{_snake(root.script)}.gd"


def _sprite_path(sprite: Sprite) -> str:
    return f"ui/sprites/{sprite.name}.png"


def _unique_id(root: Node, node: Node) -> int:
    return int.from_bytes(shop.node_bytes(root, node, "godot")[:4]) >> 1


def _uid(path: str) -> str:
    return "uid://" + _letters(path)


def _letters(name: str) -> str:
    """Thirteen digits of Godot's base 34, which stay below 2**63 if the first is 1 or 2."""
    first, *rest = shop.stable_bytes("godot", name)[:13]
    return "bc"[first % 2] + "".join("abcdefghijklmnopqrstuvwxy012345678"[byte % 34] for byte in rest)
