"""The settings' `protected` paths, which nothing writes."""

import re
from collections.abc import Sequence
from pathlib import Path

from uipatch.blueprint.settings import load_settings
from uipatch.engines.registry import SETTINGS_FILE
from uipatch.model import Diagnostic, UipatchError
from uipatch.workspace import Workspace, write_named
from uipatch.workspace.files import real_path


def write_report(path: Path, data: bytes) -> None:
    """Write a picture, page, plan or blueprint where the user asked for it."""
    require_unprotected(real_path(path))
    write_named(path, data)


def require_unprotected(path: Path) -> None:
    root = next((folder for folder in path.parents if (folder / SETTINGS_FILE).is_file()), None)
    protected = load_settings(Workspace(root)).values.protected if root else ()
    if root and (fault := protection(protected, path.relative_to(root).as_posix())):
        raise UipatchError(fault)


def protection(protected: Sequence[str], file: str) -> Diagnostic | None:
    """The fault, if the settings forbid writing this file of the project."""
    rule = next((rule for rule in protected if _protects(rule, file)), None)
    message = f'{file} is protected by "{rule}" in uipatch.yaml.'
    remedy = "Write elsewhere, or leave out the field that needs this file with `only`."
    return Diagnostic("protected-path", message, remedy=remedy) if rule else None


def _protects(rule: str, file: str) -> bool:
    """Without regard to case, as on most of the users' disks."""
    pattern = re.escape(rule.replace("\\", "/").removeprefix("./").strip("/"))
    pattern = pattern.replace(r"\*\*/", "(?:.+/)?").replace(r"\*\*", ".*").replace(r"\*", "[^/]*")
    return re.fullmatch(f"{pattern}(?:/.*)?", file, re.IGNORECASE) is not None
