"""The actions file of `check --engine`. Each step is one verb; nodes are named by their paths.

version: 1
actions:
  - hover: Window/Buy
  - press: Window/Buy       # the button goes down and stays down
  - release: Window/Buy
  - click: Window/Close     # press, then release
  - wait: 30                # frames
  - screenshot: closed      # a name for the file
"""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from uipatch.blueprint.validation import check_version, validate
from uipatch.blueprint.yaml_file import read_yaml
from uipatch.engines.running import Action
from uipatch.model import UipatchError
from uipatch.workspace import read_input

MAX_FRAMES = 100_000


def _file_name(name: str) -> str:
    if not re.fullmatch(r"[\w-]{1,80}", name):
        raise ValueError("a name is made of letters, digits, - and _")
    return name


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hover: str | None = None
    press: str | None = None
    release: str | None = None
    click: str | None = None
    wait: Annotated[int, Field(ge=0, le=MAX_FRAMES)] | None = None
    screenshot: Annotated[str, AfterValidator(_file_name)] | None = None

    @model_validator(mode="after")
    def _one_verb(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError("a step is one verb and its argument, such as `click: Window/Buy`")
        return self


class Actions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal["1"]
    actions: tuple[Step, ...]


def load_actions(path: Path) -> list[Action]:
    """Reports all faulty steps at once."""
    file = read_yaml(path, read_input(path))
    check_version(file, "list of actions", 1)
    loaded = validate(Actions, file.data, file)
    if loaded is None or file.faults:
        raise UipatchError(*file.faults)
    return [
        Action(verb, str(argument), file.origin("actions", index))
        for index, step in enumerate(loaded.actions)
        for verb, argument in step.model_dump(exclude_none=True).items()
    ]
