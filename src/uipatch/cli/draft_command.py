"""`uipatch draft`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import uipatch
from uipatch.cli.options import FILE, html_option, is_batch, model_options, split_design, worker_options
from uipatch.cli.terminal import count, print_diagnostics, print_json, progress_line, reports, safe, short
lazy from uipatch import Chooser, Draft, Question
lazy from uipatch.engines.registry import prefab_suffixes

_SKIP, _STOP = "skip", "quit"


@click.command()
@click.argument("paths", type=FILE, nargs=-1, metavar="PREFAB... [DESIGN]")
@click.option("-o", "--output", type=FILE, help="The blueprint to write, or the folder for many. Else it is printed.")
@click.option("--update", is_flag=True, help="Given a blueprint in place of PREFAB: rebind its renamed layers.")
@click.option("--force", is_flag=True, help="Replace a blueprint that exists.")
@click.option("--ask/--no-ask", default=None, help="Ask the open questions here. By default, in a terminal.")
@model_options("answer the open questions")
@html_option
@worker_options
@reports
def draft(
    paths: Sequence[Path],
    output: Path | None,
    update: bool,
    force: bool,
    ask: bool | None,
    model: str | None,
    notes: Path | None,
    api_base: str | None,
    timeout: float,
    html: Path | None,
    as_json: bool,
    **workers: Any,
) -> bool:
    """Write a blueprint by matching a design's layers to a prefab's nodes; without a design, a skeleton."""
    files, design = split_design(paths, "prefab", prefab_suffixes())
    if update and (len(files) > 1 or output):
        raise click.UsageError("--update takes one blueprint, and no -o.")
    many = not update and is_batch(files, workers["scheduler"])
    if (many and not output) or (html and not many):
        raise click.UsageError("For many prefabs, -o names a folder; --html is for them only.")
    in_terminal = sys.stdin.isatty() and sys.stderr.isatty() and not as_json and not many
    choosers = [uipatch.model_chooser(model, notes, api_base=api_base, timeout=timeout)] if model else []
    if ask or (in_terminal and ask is None):
        choosers.append(_ask)
    if output and many:
        return _draft_many(files, design, html, as_json, folder=output, overwrite=force, choosers=choosers, **workers)
    if output and output.suffix.lower() not in (".yaml", ".yml"):
        raise click.UsageError("-o names the blueprint, which ends in .yaml.")
    if output and not force:
        force = _may_replace(output, in_terminal)
    result = _draft_one(files[0], design, output, update, choosers)
    if output or update:
        uipatch.save_draft(result, overwrite=force or update)
    _show(result, as_json, saved=bool(output or update), updated=update)
    return result.ok


def _draft_one(file: Path, design: Path | None, output: Path | None, update: bool, choosers: list[Chooser]) -> Draft:
    with progress_line() as progress:
        if update:
            return uipatch.update_blueprint(file, design, choosers=choosers, progress=progress)
        return uipatch.draft_blueprint(
            file, design, output=output or f"{file.stem}.yaml", choosers=choosers, progress=progress
        )


def _may_replace(output: Path, in_terminal: bool) -> bool:
    if in_terminal and output.is_file() and click.confirm(f"{short(output)} exists. Replace it?", err=True):
        return True
    uipatch.require_new(output)
    return False


def _ask(draft: Draft) -> Draft:
    answers = []
    for number, question in enumerate(draft.questions, 1):
        reply = _prompt(question, f"{number}/{len(draft.questions)}")
        if reply == _STOP:
            break
        if reply != _SKIP:
            answers.append(uipatch.Answer(question.id, reply))
    return draft.answered(answers)


def _prompt(question: Question, place: str) -> str:
    click.secho(f"\n{place} {safe(question.text)}", bold=True, err=True)
    for option in question.options:
        why = click.style(f"{option.confidence:.0%}: {safe(option.reason)}", dim=True)
        click.echo(f"  {option.id:>4}  {safe(' + '.join(option.layers))}{'  ' * bool(option.layers)}{why}", err=True)
    replies = click.Choice([*(option.id for option in question.options), _SKIP, _STOP])
    return str(click.prompt("Answer", type=replies, default=_SKIP, err=True))


def _show(result: Draft, as_json: bool, saved: bool, updated: bool) -> None:
    if as_json:
        print_json(result.to_json() | ({} if saved else {"blueprint": None, "text": result.text}))
        return
    if not saved:
        click.echo(result.text.encode(), nl=False)  # UTF-8, whatever the console's code page.
    for change in result.rebound:
        click.echo(
            f"{safe(change.old)} -> {safe(' + '.join(change.new))}  {click.style(safe(change.reason), dim=True)}"
        )
    print_diagnostics(result.diagnostics)
    if saved:
        done = f"{count(len(result.rebound), 'path')} rebound; " if updated else ""
        click.secho(f"{'Updated' if updated else 'Wrote'} {short(result.path)}: {done}{_summary(result)}.", bold=True)
        if result.questions:
            click.echo(f"Answer the questions in the file, or with `uipatch review {short(result.path)}`.")


def _summary(result: Draft) -> str:
    if result.design is None:
        return "a skeleton, with each piece commented out"
    left = [(result.unmatched_nodes, "node", "layer"), (result.unmatched_layers, "layer", "node")]
    parts = [count(len(result.pieces), "piece"), count(len(result.questions), "open question")]
    return ", ".join(parts + [f"{count(len(paths), noun)} with no {other}" for paths, noun, other in left if paths])


def _draft_many(prefabs: Sequence[Path], design: Path | None, html: Path | None, as_json: bool, **options: Any) -> bool:
    with progress_line() as progress:
        drafts = uipatch.draft_many(prefabs, design, progress=progress, **options)
    outcomes = [_summary(each) if not each.empty else "no match" if each.ok else "refused" for each in drafts]
    faults = [fault for each in drafts for fault in each.diagnostics if fault.code != "no-matches"]
    written, ok = [str(each.path) for each in drafts if not each.empty], all(each.ok for each in drafts)
    if html:
        index = uipatch.IndexPage(html, "Drafted")
        for each, outcome in zip(drafts, outcomes, strict=True):
            index.add(each.reference, outcome, each.diagnostics)
        index.write()
    if as_json:
        diagnostics, results = [fault.to_json() for fault in faults], [each.to_json() for each in drafts]
        print_json({"ok": ok, "diagnostics": diagnostics, "files": written, "results": results})
        return ok
    for each, outcome in zip(drafts, outcomes, strict=True):
        click.echo(f"{short(each.reference)}: {outcome}")
    print_diagnostics(dict.fromkeys(faults))
    click.secho(f"{count(len(drafts), 'prefab')}; {count(len(written), 'blueprint')} written.", bold=True)
    return ok
