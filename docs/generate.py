"""Writes what the manual takes from the code: `python -m docs.generate`."""

import json
import re
from pathlib import Path

from pydantic import BaseModel

from uipatch.assembly import Options
from uipatch.blueprint.rules_schema import Rules
from uipatch.blueprint.schema import BlueprintSchema, Frame, Piece
from uipatch.blueprint.settings import SettingsSchema
from uipatch.engines.registry import installed_engines
from uipatch.generate.ir import IrSchema
from uipatch_assemblers import ASSEMBLERS

DOCS = Path(__file__).parent
SKILL = DOCS.parent / "src" / "uipatch" / "skill"
_BLOCK = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def keys(model: type[BaseModel], names=None) -> str:
    rows = [
        f"| `{field.alias or name}`{' (required)' * field.is_required()} | {' '.join(field.description.split())} |"
        for name, field in model.model_fields.items()
        if names is None or name in names
    ]
    return "\n".join(["| key | meaning |", "|---|---|", *rows])


def options(name: str) -> str:
    assembler = ASSEMBLERS[name]
    own = assembler.options.model_fields.keys() - Options.model_fields.keys()
    whitelist = "May change " + ", ".join(f"`{field}`" for field in assembler.fields) + "."
    return f"{whitelist}\n\n{keys(assembler.options, own)}" if own else whitelist


def field_table() -> str:
    def spelt(patterns) -> str:
        return ", ".join(f"`{pattern}`" for pattern in patterns) or "not supported"

    sections = []
    for engine in sorted(installed_engines(), key=lambda engine: engine.name, reverse=True):
        table = engine.table
        rows = [
            f"| {assembler.name} | `{field}` | {spelt(table.fields.get(field, ()))} |"
            for assembler in ASSEMBLERS.values()
            for field in assembler.fields
        ]
        extras = (("may change", table.bookkeeping), ("may come or go", table.additions))
        rows += [f"| none | {what} | {spelt(patterns)} |" for what, patterns in extras if patterns]
        rows += [f"| none | files that gain entries | {spelt(table.registries)} |"] if table.registries else []
        sections.append(
            "\n".join([f"## {engine.title}\n", "| assembler | field | stored keys |", "|---|---|---|", *rows])
        )
    return "\n\n".join(sections)


def block(name: str) -> str:
    tables = {
        "blueprint": lambda: keys(BlueprintSchema),
        "frame": lambda: keys(Frame),
        "piece": lambda: keys(Piece, {"target", *Options.model_fields}),
        "settings": lambda: keys(SettingsSchema),
        "rules": lambda: keys(Rules),
        "fields": field_table,
    }
    return tables[name]() if name in tables else options(name)


def generated() -> dict[Path, str]:
    files = {
        DOCS / "schema" / f"{name}.schema.json": json.dumps(model.model_json_schema(), indent=2) + "\n"
        for name, model in (("blueprint", BlueprintSchema), ("settings", SettingsSchema), ("ir", IrSchema))
    }
    for page in DOCS.glob("*.md"):
        files[page] = _BLOCK.sub(lambda found: f"{found[1]}{block(found[2])}\n{found[3]}", page.read_text("utf-8"))
    # The skill carries the reference, without the links that lead to pages which it lacks.
    files[SKILL / "blueprints.md"] = re.sub(
        r"\[([^]]+)\]\([^)#][^)]*\)|<!--.*?-->\n", r"\1", files[DOCS / "blueprints.md"]
    )
    return files


if __name__ == "__main__":
    for path, text in generated().items():
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8", newline="\n")
