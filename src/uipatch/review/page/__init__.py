"""The review page: one HTML file that works offline.

`plan_data` and `diff_data` give all that it shows as plain JSON data, and `render_page` wraps that in the template,
style and scripts of `assets/`.
"""

import base64
import hashlib
from importlib.resources import files

import jinja2

from uipatch.model import Json
from uipatch.patch.planner import Work
from uipatch.review.diff import Diff
from uipatch.review.page.data import diff_data, plan_data

__all__ = ["diff_data", "diff_page", "plan_data", "plan_page", "render_page"]

_SCRIPTS = ("common.js", "stage.js", "changes.js", "inspector.js", "records.js", "main.js")


def plan_page(work: Work) -> str:
    """Call it while the design is open, inside `planning`."""
    return render_page(plan_data(work))


def diff_page(diff: Diff) -> str:
    """A self-contained HTML page that shows the diff."""
    return render_page(diff_data(diff))


def render_page(data: dict[str, Json], *, style: str = "", script: str = "", markup: str = "") -> str:
    """The live page adds its own style, script and markup, none of which is escaped, and may call its server."""
    script = "\n".join([*map(_asset, _SCRIPTS), script])
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(_asset("page.html")).render(
        page=data,
        style=_asset("page.css") + style,
        markup=markup,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text("utf-8")
