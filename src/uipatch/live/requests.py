"""What the page may ask of its server."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

_Paths = Annotated[list[str], Field(min_length=1)]


class _Request(BaseModel, extra="forbid", strict=True):
    revision: str
    """Of what the page shows. Lines and approvals mean nothing for another."""


class Choose(_Request):
    action: Literal["answer"]
    question: str
    option: str


class Bind(_Request):
    action: Literal["bind"]
    node: str
    role: str
    layers: _Paths


class Move(_Request):
    action: Literal["move"]
    line: int
    node: str


class Switch(_Request):
    action: Literal["switch"]
    line: int
    on: bool


class Look(_Request):
    action: Literal["look"]
    layers: _Paths


class Command(_Request):
    action: Literal["undo", "reload", "save", "apply"]


Edit = Choose | Bind | Move | Switch
Request = Edit | Look | Command
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="action")])
