"""`plan` and `apply` for many blueprints: a line for each, and one summary."""

from collections.abc import Sequence, Set
from pathlib import Path
from typing import Any

import click

import uipatch
from uipatch.cli.terminal import count, print_diagnostics, print_json, progress_line, short
lazy from uipatch import Plan


def run_batch(
    blueprints: Sequence[Path], design: Path | None, html: Path | None, as_json: bool, write: bool, **options: Any
) -> bool:
    index = uipatch.IndexPage(html, "Applied" if write else "Planned") if html else None
    if index:
        options |= {"page": True, "on_plan": index.add_plan}
    with progress_line() as progress:
        batch = uipatch.run_many(blueprints, design, write=write, progress=progress, **options)
    if index:
        index.write()
    if as_json:
        print_json(batch.to_json())
        return batch.ok
    written = {file.path for plan in batch.plans for file in plan.files}
    for plan in batch.plans:
        click.echo(f"{_state(plan, written, write)}  {short(plan.blueprint)}: {count(len(plan.changes), 'change')}")
    faults = (fault for plan in batch.plans for fault in plan.diagnostics if fault.severity != "note")
    print_diagnostics(dict.fromkeys(faults))
    files = count(len(written), "file")
    refused = sum(not (plan.ok or plan.files) for plan in batch.plans)
    summary = f"{count(len(batch.plans), 'blueprint')}, {refused} refused; {files} {'written' if write else 'pending'}."
    click.secho(summary, bold=True)
    return batch.ok


def _state(plan: Plan, written: Set[Path], applied: bool) -> str:
    if plan.files or (plan.ok and plan.output in written):  # A blueprint that mounts this one may have written it.
        return click.style("applied   " if applied else "pending   ", fg="green")
    return "up to date" if plan.ok else click.style("refused   ", fg="red")
