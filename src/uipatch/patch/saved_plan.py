"""A plan in a file, for review now and `apply --plan` later.

It holds digests, not contents. Applying it plans again, guard and all, and writes only if the inputs, the changes and
every byte come out as they were reviewed, so no edit to the file can smuggle anything into a project.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from uipatch.model import Diagnostic, Json, refuse
from uipatch.model.paths import listing
from uipatch.model.plan import Plan
from uipatch.patch.places import portable
from uipatch.workspace import digest
from uipatch.workspace.files import real_path

VERSION = 1


@dataclass(frozen=True)
class SavedPlan:
    path: Path
    blueprint: Path
    design: Path | None
    content: Json

    def objections(self, fresh: Plan) -> list[Diagnostic]:
        """Why the plan that the same blueprint gives now is not the one that was reviewed."""
        now = json.loads(format_plan(fresh, self.path))
        changed = [file for file, read in self.content["inputs"].items() if now["inputs"].get(file, read) != read]
        if changed:
            message = f"{listing(changed, 5)} changed after {self.path.name} was saved."
        elif fresh.ok and any(now[key] != self.content[key] for key in ("files", "changes")):
            message = f"The blueprint no longer gives the files and changes that {self.path.name} holds."
        else:
            return []
        return [Diagnostic("plan-stale", message, remedy="Plan again, and review that.", file=str(self.path))]


def format_plan(plan: Plan, path: Path) -> bytes:
    """Paths start at the plan file, so that it can travel with a checkout."""
    folder = real_path(path).parent
    inputs = dict(plan.inputs)
    for design in filter(None, (each.design for each in plan.walk())):
        if design.is_file():
            with design.open("rb") as stream:
                inputs[design] = hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    content = {
        "version": VERSION,
        "blueprint": portable(plan.blueprint, folder),
        "design": plan.design and portable(plan.design, folder),
        "changes": [asdict(change) for each in plan.walk() for change in each.changes],
        "files": {portable(file.path, folder): file.data and digest(file.data) for file in plan.files},
        "inputs": {portable(file, folder): inputs[file] for file in sorted(inputs)},
    }
    return (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def parse_plan(path: Path, data: bytes) -> SavedPlan:
    folder = real_path(path).parent
    try:
        content = json.loads(data)
        if content["version"] > VERSION:
            message = f"{path.name} is version {content['version']}, and this uipatch reads up to version {VERSION}."
            raise refuse("newer-version", message, "Upgrade uipatch.", file=str(path))
        parts = {"inputs": dict(content["inputs"]), "files": content["files"], "changes": content["changes"]}
        design = content["design"] and real_path(folder / content["design"])
        return SavedPlan(path, real_path(folder / content["blueprint"]), design, parts)
    except ValueError, KeyError, TypeError, RecursionError:
        raise refuse("plan-damaged", f"{path.name} is not a plan that uipatch saved.", file=str(path)) from None
