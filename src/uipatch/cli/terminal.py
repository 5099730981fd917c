"""What every command shares: JSON, diagnostics, progress, and keeping users' text from acting on the terminal."""

import functools
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import uipatch
lazy from uipatch import Diagnostic
lazy from uipatch.blueprint.protection import write_report
lazy from uipatch.model.diagnostics import diagnostics_of

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_PATIENCE_SECONDS = 1.0


def safe(text: object) -> str:
    """With control characters spelt out, as a double-quoted YAML string spells them."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def short(path: str | Path) -> str:
    """From the working folder, if the file lies below it."""
    here = os.path.realpath(Path.cwd()) + os.sep
    return safe(str(path).removeprefix(here))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))


def usage_failure(message: str) -> dict[str, Any]:
    return failure([uipatch.Diagnostic("usage", message)])


def failure(diagnostics: Iterable[Diagnostic]) -> dict[str, Any]:
    return {"ok": False, "diagnostics": [fault.to_json() for fault in diagnostics]}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for fault in diagnostics:
        place = short(fault.file) + (f":{fault.line}" if fault.line else "") + ": " if fault.file else ""
        severity = click.style(fault.severity, fg=_SEVERITY_COLOURS[fault.severity], bold=True)
        lines = [f"{place}{severity}: {safe(fault.message)} {click.style(f'[{fault.code}]', dim=True)}"]
        lines += [f"    {safe(fault.remedy)}"] if fault.remedy else []
        click.echo("\n".join(lines), err=True)


def reports(command: Callable[..., bool]) -> Callable[..., None]:
    """Gives a command `--json`, as `as_json`. It returns whether it succeeded, or raises `UipatchError`."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object, also on failure.")
    @functools.wraps(command)
    def run(as_json: bool, **arguments: Any) -> None:
        try:
            succeeded = command(as_json=as_json, **arguments)
        except click.ClickException, click.Abort, BrokenPipeError:
            raise
        except Exception as error:
            succeeded = False
            if as_json:
                print_json(failure(diagnostics_of(error)))
            else:
                print_diagnostics(diagnostics_of(error))
        click.get_current_context().exit(0 if succeeded else 1)

    return run


def write_page(path: Path, page: str) -> None:
    write_report(path, page.encode(errors="replace"))


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None]]:
    """One line on a terminal's standard error, once the work has taken a while, and gone when it ends."""
    started, shown = time.monotonic(), False

    def show(doing: str, done: int, total: int) -> None:
        nonlocal shown
        if sys.stderr.isatty() and time.monotonic() - started > _PATIENCE_SECONDS:
            shown = True
            click.echo(f"\r{safe(doing)} {done}/{total}".ljust(60), nl=False, err=True)

    try:
        yield show
    finally:
        if shown:
            click.echo("\r".ljust(61) + "\r", nl=False, err=True)
