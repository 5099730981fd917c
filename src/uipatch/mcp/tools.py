"""The tools. Their docstrings are what the agent reads. Nothing is cached between calls but the plans."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import pydantic
from PIL import Image

import uipatch
from uipatch.assembly.options import AssemblerName
from uipatch.blueprint.protection import require_unprotected, write_report
from uipatch.blueprint.schema import BLUEPRINT_SUFFIXES
from uipatch.draft import editing
from uipatch.draft.spelling import as_list, one_or_list
from uipatch.engines.registry import SETTINGS_FILE
from uipatch.engines.splicing import decode
from uipatch.mcp.replies import MOST_ITEMS
from uipatch.model import Json, refuse
from uipatch.model.paths import did_you_mean, find, fold
from uipatch.patch.assemble import no_progress
from uipatch.patch.job import Job
from uipatch.patch.planner import Work, planning
from uipatch.patch.saved_plan import SavedPlan, format_plan, parse_plan
from uipatch.preview import draw
from uipatch.workspace import digest, read_input
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.files import real_path

_KEPT_PLANS = 50


class Result(NamedTuple):
    data: dict[str, Json]
    picture: Image.Image | None = None


class Tools:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._plans: dict[str, SavedPlan] = {}

    def inspect(self, file: str, path: str = ".", offset: Annotated[int, pydantic.Field(ge=0)] = 0) -> Result:
        """List a prefab's nodes or a PSD's layers at and below `path`, 100 at a time from `offset`."""
        info = uipatch.inspect(self._path(file))
        key = "nodes" if isinstance(info, uipatch.PrefabInfo) else "layers"
        data, below = info.to_json(), {member.path for member in find(info.root, path, key[:-1]).walk()}
        rows = [row for row in data[key] if row["path"] in below]
        return Result(data | {key: rows[offset : offset + MOST_ITEMS], "total": len(rows)})

    def render(
        self,
        file: str,
        layer: str | None = None,
        state: Literal["hover", "pressed", "selected", "disabled"] | None = None,
    ) -> Result:
        """Picture of a prefab (optionally in a button `state`), a PSD, or one `layer` of it."""
        picture = uipatch.render(self._path(file), state=state, layer=layer or ())
        return Result(picture.to_json(), picture.image)

    def draft(self, prefab: str, design: str | None = None, output: str | None = None, update: bool = False) -> Result:
        """Match a PSD to a prefab and save a new blueprint (.yaml) at `output`. Settle its `questions` with bind.
        With `update`, rebind the renamed layers of the existing `output`."""
        path = self._blueprint(output or f"{Path(prefab).stem}.yaml")
        source = self._path(design) if design else None
        if update:
            result = uipatch.update_blueprint(path, source)
        else:
            result = uipatch.draft_blueprint(self._path(prefab), source, output=path)
        saved = bool(output) and not CONFINEMENT.read_only
        if saved:
            require_unprotected(path)
            uipatch.save_draft(result, overwrite=update)
        return Result(result.to_json() | {"saved": saved})

    def plan(self, blueprint: str, design: str | None = None) -> Result:
        """Work out a blueprint's changes, findings and preview, writing nothing. Returns the `plan_id` for apply."""
        with planning(self._path(blueprint), self._path(design) if design else None, no_progress) as work:
            result = _planned(work)
        if not work.plan.ok:
            return result
        place = self._root / "plan"
        content = format_plan(work.plan, place)
        plan_id = digest(content)[:16]
        self._plans = dict(list(self._plans.items())[1 - _KEPT_PLANS :]) | {plan_id: parse_plan(place, content)}
        return result._replace(data={"plan_id": plan_id} | result.data)

    def apply(self, plan_id: str) -> Result:
        """Write exactly what plan returned under this id. Refused if any input has changed since."""
        if (saved := self._plans.get(plan_id)) is None:
            raise refuse("plan-unknown", "This server has no such plan.", "Call plan, and pass its `plan_id`.")
        data = Job(saved.blueprint, saved.design, objections=saved.objections).run(write=True).to_json()
        return Result({key: data[key] for key in ("ok", "diagnostics", "output", "files", "removed")})

    def bind(
        self,
        blueprint: str,
        target: str,
        assembler: AssemblerName | list[AssemblerName],
        source: str | list[str] | None = None,
        options: dict[str, Any] | None = None,
    ) -> Result:
        """Add a piece to a blueprint: layer `source` to node `target`, replacing one with the same assembler there.
        `options` are its other keys, such as states, only, cell or prefab. Not saved if it brings in an error."""
        piece = (options or {}) | ({"source": source} if source else {}) | {"target": target, "assembler": assembler}

        def edit(text: str) -> str:
            return editing.bind(_without(text, target, as_list(assembler)), piece)

        return self._edit(blueprint, edit)

    def unbind(self, blueprint: str, target: str, assembler: AssemblerName | None = None) -> Result:
        """Comment out a blueprint's pieces on node `target`, or take only `assembler` out of them."""

        def edit(text: str) -> str:
            if not any(assembler in (None, *entry.assemblers) for entry in _pieces_on(text, target)):
                targets = (str(entry.piece.get("target")) for entry in editing.entries(text) if entry.index is not None)
                raise refuse("no-piece", f'No such piece targets "{target}".', did_you_mean(target, targets))
            return _without(text, target, [assembler] if assembler else get_args(AssemblerName))

        return self._edit(blueprint, edit)

    def diff(self, old: str | None = None, new: str | None = None) -> Result:
        """What differs, node by node, between two prefabs; with neither, since git's HEAD."""
        if (old is None) != (new is None):
            raise refuse("usage", "Give both `old` and `new`, or neither.")
        result = uipatch.diff(self._path(old), self._path(new)) if old and new else uipatch.diff_git(self._root)
        return Result(result.to_json())

    def check(self, prefab: str, engine: bool = False) -> Result:
        """Check a prefab's references, structure and house rules. `engine` also runs it in real Godot."""
        return Result(uipatch.check(self._path(prefab), uipatch.CheckOptions(engine=engine)).to_json())

    def new(self, design: str, output: str, layer: str | None = None) -> Result:
        """Generate a new prefab at `output` from a PSD, one `layer` group of it, or an IR file. Never overwrites."""
        data = uipatch.new(self._path(design), self._path(output), layer=layer).to_json()
        return Result(data, uipatch.render(self._path(output)).image if data["ok"] else None)

    def find(self, design: str, layer: str) -> Result:
        """The project's existing prefabs that look most like a PSD's layer. Try it before new."""
        return Result(uipatch.find(self._path(design), layer, project=self._root).to_json())

    def undo(self, blueprint: str | None = None) -> Result:
        """Take back the last apply, of this blueprint or of any. Refused if that would lose a later edit."""
        return Result(uipatch.undo(self._path(blueprint) if blueprint else None).to_json())

    def _path(self, typed: str) -> Path:
        if "\0" in typed:
            raise refuse("usage", "A path cannot hold a null character.")
        path = real_path(self._root / typed.replace("\\", "/"))
        CONFINEMENT.require(path)
        return path

    def _blueprint(self, typed: str) -> Path:
        """The settings hold the rules that the agent is under, so no tool writes them."""
        path = self._path(typed)
        if path.suffix.lower() not in BLUEPRINT_SUFFIXES or fold(path.name) == SETTINGS_FILE:
            raise refuse("not-a-blueprint", f"A blueprint ends in .yaml and is not named {SETTINGS_FILE}.")
        return path

    def _edit(self, blueprint: str, edit: Callable[[str], str]) -> Result:
        path = self._blueprint(blueprint)
        require_unprotected(path)
        old = read_input(path)
        content = edit(decode(old, path.name)).encode()
        with planning(path, None, no_progress, content) as work:
            result = _planned(work)
        # A blueprint with several faults is mended one at a time.
        saved = work.plan.reference is not None and (work.plan.ok or _errors(work.plan) <= _errors(uipatch.plan(path)))
        if saved:
            write_report(path, content)
        changes = result.data["changes"]
        return result._replace(
            data={key: result.data[key] for key in ("ok", "diagnostics")}
            | {"saved": saved, "total_changes": len(changes)}
        )


def _planned(work: Work) -> Result:
    data = replace(work.plan, chained=()).to_json() | {"chained": [str(each.output) for each in work.plan.chained]}
    return Result(data, draw(work.patched.after, work.patched.project) if work.patched else None)


def _without(text: str, target: str, assemblers: Collection[str]) -> str:
    """A piece that has other assemblers too keeps those."""
    for entry in reversed(list(_pieces_on(text, target))):
        rest = [name for name in entry.assemblers if name not in assemblers]
        if not rest:
            text = editing.switch_off(text, {entry.line: ""})
        elif rest != entry.assemblers and entry.index is not None:
            text = editing.set_values(text, {("pieces", entry.index, "assembler"): one_or_list(rest)})
    return text


def _pieces_on(text: str, target: str) -> list[editing.Entry]:
    active = (entry for entry in editing.entries(text) if entry.index is not None)
    return [entry for entry in active if fold(str(entry.piece.get("target"))) == fold(target)]


def _errors(plan: uipatch.Plan) -> set[str]:
    return {fault.message for fault in plan.diagnostics if fault.severity == "error"}
