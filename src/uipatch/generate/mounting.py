"""The child prefab of a `mount` that has a `source` or an `ir`.

The lock file records it among the output's assets, which is how a rerun tells a hand edit from its own work.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from uipatch.assembly import Binding, Context
from uipatch.design.finishing import file_stem
from uipatch.engines.building import Anchors
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import OpenFile
from uipatch.generate.cuts import Cuts, share_inside
from uipatch.generate.generator import Generator, ir_data
from uipatch.generate.ir import Ir, load_ir
from uipatch.generate.naming import identifier
from uipatch.generate.workshop import Tenure, Workshop
from uipatch.model import Affine, Diagnostic, Edit, Field, Node, Rect, Size, has_errors, refuse
from uipatch.patch import places
from uipatch.patch.output import Output
from uipatch.patch.session import Session
from uipatch.workspace import digest

_REMEDY = "Delete it to have it generated again, or keep it for good: give the piece `prefab:` in place of its source."


def generate_child(
    session: Session,
    blueprint: Path,
    reference: OpenFile,
    output: Output,
    season: str,
    binding: Binding[Any],
    node: Node,
    context: Context,
) -> tuple[str, Sequence[Diagnostic]]:
    """Stages the child, and returns its file."""
    parent = PurePosixPath(output.first_name)
    # Each season's blueprint may patch the same prefab in place, and each needs a child of its own.
    stems = (parent.stem, *([file_stem(blueprint.stem)] if output.in_place else []), _point_name(binding, context.root))
    target = replace(reference, file=str(parent.with_name("_".join(stems) + reference.engine.suffixes[0])))
    force = session.discard_edits and target.file in output.owned
    workshop = Workshop(target, session, Tenure(blueprint, output.owned, _REMEDY, force))
    ir = _saved_ir(session, binding, context)
    design = context.design
    if design is None and ir and ir.values.design:
        design = session.design(places.existing(ir.file.path.parent, ir.values.design), reference)
    if design is None:
        raise refuse("no-design", "A generated prefab needs a design.", "Name one after the blueprint, or in it.")
    own = {*layer.lineage() for layer in binding.layers}
    generator = Generator(
        workshop, Cuts(design, (context.used | context.excluded | binding.excluded) - own, strict=True)
    )
    to_node = _to_node(binding, node)
    scale = round(to_node.scale[0], 4) if to_node else 1
    if ir and "scale" not in ir.values.model_fields_set:
        ir = replace(ir, values=ir.values.model_copy(update={"scale": scale}))
    elif ir is None:
        ir = generator.checked(ir_data(generator.infer(binding.layers, scale), binding.layers[0], scale))
    folder = places.sprite_folder(workshop.workspace, generator.settings, output.first_name, season)
    compiler = generator.compiler(ir, folder)
    parts, box = compiler.parts()
    if not binding.options.slot:
        box = _root_box(box, node, _landing(workshop, output, node, box.size), to_node, ir.values.scale)
    compiler.stage(parts, box, Anchors())
    return target.file, list(compiler.diagnostics())


def _saved_ir(session: Session, binding: Binding[Any], context: Context) -> Ir | None:
    path = binding.options.ir and places.existing(context.folder, binding.options.ir)
    return load_ir(path, session.read(path)) if path else None


def _point_name(binding: Binding[Any], root: Node) -> str:
    """A child is named after its mount point, which outlasts a design's names."""
    node, slot = binding.node, binding.options.slot
    name = identifier(f"{node.name if node.parent or not slot else ''} {slot or ''}") or "Child"
    if sum(identifier(other.name).casefold() == identifier(node.name).casefold() for other in root.walk()) > 1:
        name += f"_{digest(node.id.encode())[:4]}"
    return name


def _to_node(binding: Binding[Any], node: Node) -> Affine | None:
    """From the design's pixels to the mount point's box."""
    inverse = node.transform.inverse()
    return inverse @ binding.frame if inverse and binding.frame else None


def _landing(workshop: Workshop, output: Output, node: Node, size: Size) -> Rect:
    """Where the engine puts the root of a child of this size, in the mount point's box."""
    project, child = workshop.scratch, workshop.trial(size=size).file
    viewport = Viewport(output.before.root.size)
    before = project.load(output.before.file, output.before.data, viewport)
    data, diagnostics = before.splice([Edit(node.id, Field.PREFAB, child)])
    point = project.load(before.file, data, viewport).nodes[node.id]
    mounted = next((each for each in (point, *point.children[-1:]) if each.prefab == child), None)
    inverse = before.nodes[node.id].transform.inverse()
    if mounted is None or inverse is None or has_errors(diagnostics):
        return Rect(0, 0, *size)
    return (inverse @ mounted.transform).bounds(mounted.box)


def _root_box(content: Rect, node: Node, landing: Rect, to_node: Affine | None, scale: float) -> Rect:
    """Such that the content shows where the design has it, or in the mount point's middle if that is elsewhere."""
    x, y = (middle - side / 2 for middle, side in zip(node.box.centre, content.size, strict=True))
    if to_node and to_node.a > 0 and abs(to_node.b) < 1e-4:
        designed = to_node.bounds(Affine.scaling(1 / scale, 1 / scale).bounds(content))
        if share_inside(designed, node.box.grown(max(content.size) / 2)) > 0.25:
            x, y = designed.x, designed.y
    size = content.size if landing.empty else map(round, landing.size)  # A swapped instance keeps its old size.
    return Rect(content.x + round(landing.x - x), content.y + round(landing.y - y), *size)
