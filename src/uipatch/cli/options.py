"""The arguments and options that several commands share."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path, readable=False)


def _parse_canvas(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"\s*([1-9]\d{0,4})\s*[xX×]\s*([1-9]\d{0,4})\s*", text)):
        raise click.BadParameter("write it as 1920x1080")
    return int(sides[1]), int(sides[2])


canvas_option = click.option(
    "--canvas", metavar="WxH", callback=_parse_canvas, help="The size of a root that stretches."
)


def _page_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """Taken for a flag, --html would swallow the design that follows it, and overwrite that."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("name the page to write, ending in .html")
    return path


html_option = click.option("--html", type=FILE, callback=_page_file, help="Write a page that works offline.")


def worker_options(command: Callable[..., Any]) -> Callable[..., Any]:
    jobs = click.option("-j", "--jobs", type=click.IntRange(1), help="Processes for many files; by default one a core.")
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, and write from here.")
    return jobs(scheduler(command))


def is_batch(paths: Sequence[Path], scheduler: str | None = None) -> bool:
    return len(paths) > 1 or paths[0].is_dir() or scheduler is not None


def split_design(paths: Sequence[Path], noun: str, suffixes: Sequence[str]) -> tuple[Sequence[Path], Path | None]:
    """The files to work on, and the one design among the arguments."""
    designs = [path for path in paths if path.suffix.lower() in (".psd", ".psb")]
    files = [path for path in paths if path not in designs]
    if not files or len(designs) > 1:
        raise click.UsageError(f"Name one or more {noun}s, or folders of them, and at most one design.")
    # Taken for one more of the files, a mistyped design would leave the others to run without it.
    strangers = [path for path in files if not path.is_dir() and path.suffix.lower() not in suffixes]
    if strangers and len(files) > 1:
        raise click.UsageError(f"{strangers[0]} is no {noun}, no folder, and no design (.psd or .psb).")
    return files, designs[0] if designs else None


def model_options(task: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Gives a command `model`, `notes`, `api_base` and `timeout`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        seconds = click.FloatRange(0, min_open=True)

        @click.option("--model", metavar="NAME", help=f"Let this model, as litellm names it, {task}.")
        @click.option("--notes", type=FILE, help="The game designer's brief, for the model.")
        @click.option("--api-base", metavar="URL", help="Where the model answers, if not at its provider's address.")
        @click.option("--model-timeout", "timeout", metavar="SECONDS", type=seconds, default=60, help="For each call.")
        @functools.wraps(command)
        def run(**arguments: Any) -> Any:
            if (arguments["notes"] or arguments["api_base"]) and not arguments["model"]:
                raise click.UsageError("--notes and --api-base are for --model.")
            return command(**arguments)

        return run

    return decorate
