"""The keys that every piece has, and the types that assemblers build their own options from."""

from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, ConfigDict, StringConstraints

from uipatch.model import Field

AssemblerName = Literal["image", "text", "list", "mount", "layout"]


class Model(pydantic.BaseModel):
    """A mapping in a file that users type. An attribute's docstring is its entry in the manual and the JSON Schema."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True, allow_inf_nan=False
    )


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _one_or_more(item: Any) -> BeforeValidator:
    return BeforeValidator(_as_list, json_schema_input_type=item | list[item])


def _file_path(text: str) -> str:
    if any(character < " " for character in text):
        raise ValueError("it holds a control character. Inside double quotes a backslash is an escape: use /")
    return text.strip().replace("\\", "/")


Text = Annotated[str, StringConstraints(min_length=1)]
Paths = Annotated[tuple[Text, ...], _one_or_more(str)]
LayerPaths = Annotated[Paths, pydantic.Field(min_length=1)]
FilePath = Annotated[Text, AfterValidator(_file_path)]


class Options(Model):
    assembler: Annotated[tuple[AssemblerName, ...], pydantic.Field(min_length=1), _one_or_more(AssemblerName)]
    """One assembler, or a list of them."""
    source: Paths = ()
    """A layer, a group, or a list of them drawn as one sprite."""
    only: Annotated[tuple[Field, ...], pydantic.Field(min_length=1), _one_or_more(Field)] | None = None
    """Narrows the assemblers' whitelists to these fields."""
    exclude: Paths = ()
    """Layers to leave out of this piece alone; `*` and `**` work."""
