"""The `uipatch` command: thin, over the library's public names. At start-up it imports only click."""

import gc
import io
import os
import sys

import click

from uipatch.cli import (
    check_command,
    diff_command,
    draft_command,
    init_command,
    inspect_command,
    mcp_command,
    new_command,
    patch_commands,
    render_command,
    review_command,
)
from uipatch.cli.terminal import print_json, usage_failure


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="uipatch")
def commands() -> None:
    """Reskin a game's UI prefabs from new PSDs, and prove that nothing else changed.

    Exit status: 0 done, 1 refused or a check failed, 2 wrong usage.
    """


for _command in (
    inspect_command.inspect,
    patch_commands.plan,
    patch_commands.apply,
    patch_commands.undo,
    draft_command.draft,
    render_command.render,
    diff_command.diff,
    check_command.check,
    review_command.review,
    new_command.new,
    new_command.find,
    init_command.init,
    mcp_command.mcp,
):
    _command.short_help = _command.help  # Whole, where click would cut it to one line.
    commands.add_command(_command)


def main() -> None:
    # A console that cannot show a name still has to show the rest.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A run builds large trees and keeps them, and has no use for BLAS's thread pool, which is slow to start.
    gc.set_threshold(200_000, 50, 50)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = commands.main(prog_name="uipatch", standalone_mode=False)
    except click.ClickException as error:
        if "--json" in sys.argv:
            print_json(usage_failure(error.format_message()))
        error.show()
        status = error.exit_code
    except click.Abort:
        status = 130
    gc.freeze()  # Spares the interpreter from walking them all once more on its way out.
    sys.exit(status or 0)
