"""`uipatch.yaml`: the optional settings at a project's root."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

import pydantic
from pydantic import BeforeValidator

from uipatch.assembly import FilePath, Model, Paths
from uipatch.blueprint.rules_schema import Rules
from uipatch.blueprint.validation import check_version, validate
from uipatch.blueprint.yaml_file import YamlFile, read_yaml
from uipatch.engines.registry import SETTINGS_FILE
from uipatch.model import Size, UipatchError
from uipatch.workspace import Workspace

VERSION = 1


def _sides(value: Any) -> Any:
    return [side.strip() for side in re.split("[xX×*,]", value)] if isinstance(value, str) else value


_Side = Annotated[float, pydantic.Field(gt=0, le=100_000)]
Canvas = Annotated[tuple[_Side, _Side], BeforeValidator(_sides, json_schema_input_type=str | tuple[_Side, _Side])]


class SettingsSchema(Model):
    """Settings for a whole project. File paths start at its root."""

    version: int = pydantic.Field(default=VERSION, ge=1, le=VERSION)
    """The format's version: 1."""
    canvas: Canvas | None = None
    """The size of a root that stretches or has none: `1920x1080` or `[1920, 1080]`."""
    fonts: dict[str, FilePath] = pydantic.Field(default={})
    """`PostScript name: font file`. A label whose design font is not listed keeps its own."""
    sprite_folder: FilePath | None = None
    """Where new sprites go; `{prefab}` and `{design}` stand for the output's and the design's name. By default
    `{prefab}_sprites` beside the output."""
    protected: Paths = ()
    """Files and folders that nothing may write; `*` and `**` work."""
    components: dict[FilePath, str] = pydantic.Field(default={})
    """`prefab: what it is for`. `find` shows these notes, and `new` gives them to a model."""
    rules: Rules | None = None
    """The [house rules](teams.md#rules)."""
    executables: dict[str, FilePath] = pydantic.Field(default={})
    """`engine: program`, for `check --engine`, where it is not on the PATH."""


@dataclass(frozen=True)
class Settings:
    file: YamlFile
    values: SettingsSchema

    @property
    def canvas(self) -> Size | None:
        return Size(*self.values.canvas) if self.values.canvas else None

    @property
    def sprite_pattern(self) -> str | None:
        return self.values.rules.names.get("sprite") if self.values.rules else None


def load_settings(workspace: Workspace) -> Settings:
    path, content = workspace.path(SETTINGS_FILE), workspace.find(SETTINGS_FILE)
    if content is None:
        return Settings(YamlFile(path), SettingsSchema.model_construct())
    file = read_yaml(path, content)
    check_version(file, "settings file", VERSION)
    values = validate(SettingsSchema, file.data, file)
    if values is None or file.faults:
        raise UipatchError(*file.faults)
    return Settings(file, values)
