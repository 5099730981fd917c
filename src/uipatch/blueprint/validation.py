"""Checks YAML data against a schema and words each fault for the person who typed it."""

import copy
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from uipatch.blueprint.yaml_file import Location, YamlFile
from uipatch.model import refuse
from uipatch.model.paths import did_you_mean, nearest

_SHAPES = {
    "dict_type": "keys and values",
    "model_type": "keys and values",
    "model_attributes_type": "keys and values",
    "tuple_type": "a list",
    "string_type": "text; put quotes round it if it starts with [ or {",
}


def check_version(file: YamlFile, noun: str, newest: int) -> None:
    """A newer file's keys would only give misleading errors, so nothing more is read."""
    if not isinstance(file.data, dict):
        remedy = "Each line is `key: value`, with a plain colon and a space."
        raise refuse("invalid-value", f"{file.path.name} is not a {noun}.", remedy, file=str(file.path), line=1)
    version = str(file.data.get("version", "")).removesuffix(".0")
    if version.isdecimal() and len(version) < 10 and int(version) > newest:
        message = f"This {noun} is version {version}, and this uipatch reads up to version {newest}."
        path, line = file.origin("version")
        raise refuse("newer-version", message, "Upgrade uipatch.", file=path, line=line)


def validate[ModelT: BaseModel](model: type[ModelT], data: Any, file: YamlFile, at: Location = ()) -> ModelT | None:
    """Adds every fault to the file's. Unknown keys alone still give a value, so that checking can go on."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    unknown = [error["loc"] for error in errors if error["type"] == "extra_forbidden"]
    meant = {(*where[:-1], key) for where in unknown for key in nearest(str(where[-1]), _keys(model, where))[:1]}
    deeper = {error["loc"][:-1] for error in errors}
    for error in errors:
        echo = (error["type"] == "missing" and (error["loc"] in meant or (*at, *error["loc"]) in file.blank)) or (
            error["type"] == "too_short" and error["loc"] in deeper
        )
        if not echo:
            file.fault((*at, *error["loc"]), *_word(error, model))
    if len(unknown) < len(errors):
        return None
    corrected = copy.deepcopy(data)
    for *parents, key in unknown:
        holder = corrected
        for parent in parents:
            holder = holder[parent]
        value = holder.pop(key)
        for spelling in nearest(str(key), _keys(model, (*parents, key)), cutoff=70)[:1]:
            holder.setdefault(spelling, value)
    try:
        return model.model_validate(corrected)
    except ValidationError:
        return None


def _word(error: ErrorDetails, model: type[BaseModel]) -> tuple[str, str, str | None]:
    location, kind = error["loc"], error["type"]
    names = [part for part in location if isinstance(part, str)]
    if names[-1:] == ["[key]"]:
        names = names[:-2]
    key = f'"{names[-1]}"' if names else "This entry"
    if kind == "extra_forbidden":
        glued = ":" in names[-1] or "：" in names[-1]
        remedy = (
            "Write a plain colon and a space after a key." if glued else did_you_mean(names[-1], _keys(model, location))
        )
        if error["input"] == "" or not nearest(names[-1], _keys(model, location)):
            remedy += " If it is part of a path that holds a comma, put the path in quotes."
        return "unknown-key", f"{key} is not a key here.", remedy
    if kind == "missing" and isinstance(location[-1], str):
        return "missing-key", f"{key} is missing.", None
    if kind in ("literal_error", "enum"):
        choices = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return "invalid-value", f'{key} cannot be "{error["input"]}".', did_you_mean(str(error["input"]), choices)
    if kind in _SHAPES:
        return "invalid-value", f"{key} has to be {_SHAPES[kind]}.", None
    reason = "it has too few values" if kind in ("missing", "too_short") else error["msg"].removeprefix("Value error, ")
    return "invalid-value", f"{key} is not valid: {reason[0].lower()}{reason[1:]}.", None


def _keys(model: type[BaseModel], location: Location) -> list[str]:
    """The keys of the mapping that holds the last key of `location`."""
    for part in location[:-1]:
        if (field := model.model_fields.get(str(part))) is not None:
            model = next(_models_in(field.annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
