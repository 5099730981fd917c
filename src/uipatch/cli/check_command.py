"""`uipatch check`."""

from pathlib import Path
from typing import Any

import click

import uipatch
from uipatch.cli.options import FILE, canvas_option, html_option, worker_options
from uipatch.cli.terminal import count, print_diagnostics, print_json, progress_line, reports, safe, short


@click.command()
@click.argument("prefabs", type=FILE, nargs=-1, required=True)
@click.option("--engine", is_flag=True, help="Also load each scene in the real engine (Godot).")
@click.option("--actions", type=FILE, help="With --engine: follow this file, instead of pressing each button.")
@click.option("--screenshots", type=FILE, metavar="DIR", help="With --engine: save screenshots here.")
@click.option("--baseline", type=FILE, metavar="DIR", help="Compare each picture with the accepted one in here.")
@click.option("--tolerance", type=click.FloatRange(0, 100), default=0.3, show_default=True, help="% that may differ.")
@click.option("--update", is_flag=True, help="With --baseline: accept the current pictures.")
@html_option
@canvas_option
@worker_options
@reports
def check(
    prefabs: tuple[Path, ...], html: Path | None, jobs: int | None, scheduler: str | None, as_json: bool, **given: Any
) -> bool:
    """Check prefabs, or folders of them: references, structure, project rules and baselines."""
    options = uipatch.CheckOptions(**given)
    if (options.actions or options.screenshots) and not options.engine:
        raise click.UsageError("--actions and --screenshots go with --engine.")
    if options.update and not options.baseline:
        raise click.UsageError("--update goes with --baseline.")
    with progress_line() as progress:
        results = uipatch.check_many(prefabs, options, jobs=jobs, scheduler=scheduler, progress=progress)
    if html:
        index = uipatch.IndexPage(html, "Checked")
        for result in results:
            index.add(result.file, "Passed" if result.ok else "Failed", result.diagnostics)
        index.write()
    failed = sum(not result.ok for result in results)
    if as_json:
        each = [result.to_json() for result in results]
        faults = [*data["diagnostics"] for data in each]
        print_json((each[0] if len(each) == 1 else {}) | {"ok": not failed, "diagnostics": faults, "results": each})
        return not failed
    for result in results:
        print_diagnostics(result.diagnostics)
        if run := result.run:
            click.echo(f"{safe(run.version)} loaded {short(result.file)}: {count(len(run.nodes), 'node')}.")
            for path in run.screenshots:
                click.echo(f"  {short(path)}")
    click.secho(f"Checked {count(len(results), 'file')}: {f'{failed} failed' if failed else 'no errors'}.", bold=True)
    return not failed
