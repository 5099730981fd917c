"""One page for a whole batch, linking to a page for each file that has one."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment

from uipatch.blueprint.protection import write_report
from uipatch.model import Diagnostic, has_errors
from uipatch.model.plan import Plan


@dataclass(frozen=True)
class _Row:
    name: str
    summary: str
    findings: Sequence[Diagnostic]
    link: str | None

    @property
    def state(self) -> str:
        return "error" if has_errors(self.findings) else "warning" if self.findings else "clean"


class IndexPage:
    """Each file's own page is written as it arrives, into a folder beside the index."""

    def __init__(self, path: Path, title: str) -> None:
        self._path, self._title = path, title
        self._rows: list[_Row] = []

    def add(self, file: Path, summary: str, diagnostics: Sequence[Diagnostic], page: str | None = None) -> None:
        link = f"{self._path.stem}_pages/{len(self._rows) + 1}_{file.stem}.html"
        if page:
            write_report(self._path.parent / link, page.encode(errors="replace"))
        findings = [fault for fault in diagnostics if fault.severity != "note"]
        self._rows.append(_Row(f"{file.parent.name}/{file.name}", summary, findings, quote(link) if page else None))

    def add_plan(self, plan: Plan) -> None:
        done = f"{len(plan.changes)} changes to {plan.output.name}" if plan.output and plan.changes else "No changes"
        self.add(plan.blueprint, done if plan.ok or plan.files else "Refused", plan.diagnostics, plan.page)

    def write(self) -> None:
        template = Environment(autoescape=True).from_string((files(__package__) / "index.html").read_text("utf-8"))
        rows = sorted(self._rows, key=lambda row: (("error", "warning", "clean").index(row.state), row.name))
        write_report(self._path, template.render(title=self._title, rows=rows).encode(errors="replace"))
