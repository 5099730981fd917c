"""`uipatch check`."""

from pathlib import Path

import click

import uipatch
from uipatch.cli.terminal import FILE, canvas_option, count, print_diagnostics, print_json, reports, safe, short


@click.command()
@click.argument("prefabs", type=FILE, nargs=-1, required=True)
@click.option("--engine", is_flag=True, help="Also load each scene in the real engine (Godot).")
@click.option("--actions", type=FILE, help="With --engine: follow this file, instead of pressing each button.")
@click.option("--screenshots", type=FILE, metavar="DIR", help="With --engine: save screenshots here.")
@canvas_option
@reports
def check(
    prefabs: tuple[Path, ...],
    engine: bool,
    actions: Path | None,
    screenshots: Path | None,
    canvas: tuple[int, int] | None,
    as_json: bool,
) -> bool:
    """Look for broken references and malformed structure."""
    if (actions or screenshots) and not engine:
        raise click.UsageError("--actions and --screenshots go with --engine.")
    results = [
        uipatch.check(prefab, canvas=canvas, engine=engine, actions=actions, screenshots=screenshots)
        for prefab in prefabs
    ]
    passed = all(result.ok for result in results)
    if as_json:
        each = [result.to_json() for result in results]
        faults = [fault for data in each for fault in data["diagnostics"]]
        print_json((each[0] if len(each) == 1 else {}) | {"ok": passed, "diagnostics": faults, "results": each})
        return passed
    for result in results:
        print_diagnostics(result.diagnostics)
        if run := result.run:
            click.echo(f"{safe(run.version)} loaded {short(result.file)}: {count(len(run.nodes), 'node')}.")
            for path in run.screenshots:
                click.echo(f"  {short(path)}")
    failed = sum(not result.ok for result in results)
    click.secho(f"Checked {count(len(results), 'file')}: {f'{failed} failed' if failed else 'no errors'}.", bold=True)
    return passed
