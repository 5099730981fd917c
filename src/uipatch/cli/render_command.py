"""`uipatch render`."""

from pathlib import Path

import click

import uipatch
from uipatch.cli.options import FILE, canvas_option
from uipatch.cli.terminal import print_diagnostics, print_json, reports, short
lazy from uipatch.blueprint.protection import write_report


def _png(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    if path.suffix.lower() != ".png":
        raise click.BadParameter("give a name that ends in .png")
    return path


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, callback=_png, help="The PNG to write.")
@click.option(
    "--state",
    type=click.Choice(["hover", "pressed", "selected", "disabled"]),
    help="Show a prefab's buttons and toggles in this state.",
)
@canvas_option
@click.option(
    "--layer",
    metavar="PATH",
    multiple=True,
    help="Cut the sprite that a piece with this source would get. Repeat it for a list of layers.",
)
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Pixels to a unit.  [default: 1]")
@reports
def render(
    file: Path,
    output: Path,
    state: str | None,
    canvas: tuple[int, int] | None,
    layer: tuple[str, ...],
    scale: float,
    as_json: bool,
) -> bool:
    """Draw a prefab or a design to a PNG."""
    picture = uipatch.render(file, state=state, canvas=canvas, layer=layer, scale=scale)
    write_report(output, picture.png())
    if as_json:
        print_json(picture.to_json() | {"output": str(output.absolute())})
    else:
        print_diagnostics(picture.diagnostics)
        click.echo(f"Wrote {short(output)}, {picture.image.width} x {picture.image.height}.")
    return True
