"""`uipatch review`."""

import threading
from contextlib import suppress
from pathlib import Path
lazy import webbrowser

import click

import uipatch
from uipatch.cli.options import FILE
from uipatch.cli.terminal import print_json, reports, safe, short


@click.command()
@click.argument("blueprint", type=FILE)
@click.argument("design", type=FILE, required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="On 127.0.0.1; by default a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@reports
def review(blueprint: Path, design: Path | None, port: int, no_browser: bool, as_json: bool) -> bool:
    """Open a local page to look, answer questions, rebind, and then save or apply. Ctrl-C stops it."""
    with uipatch.LiveReview(blueprint, design, port=port, on_write=_tell) as server, suppress(KeyboardInterrupt):
        if as_json:
            print_json({"ok": True, "diagnostics": [], "url": server.url})
        else:
            click.echo(server.url)
        _tell(f"Reviewing {short(blueprint)}. Nothing is written until you save or apply. Ctrl-C stops.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
    _tell("Stopped; the edits that were not saved are dropped." if server.unsaved else "Stopped.")
    return True


def _tell(news: str) -> None:
    click.echo(safe(news), err=True)
