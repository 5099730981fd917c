"""A model as litellm reaches it. No other module imports litellm."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from uipatch.assist.redaction import redact
from uipatch.assist.step import Message, Step
from uipatch.engines.splicing import decode
from uipatch.model import Json, UipatchError, refuse
from uipatch.workspace import read_input

ATTEMPTS = 4
"""For one request, of which all but the last met a busy server, a time-out or a lost connection."""
TIMEOUT = 60.0
"""In seconds, for one attempt."""
LONGEST_NOTES = 40_000
"""In bytes. The notes go with every request."""

_LONGEST_PAUSE = 30.0
_PASSING = (408, 409, 429)
_NOT_UNDERSTOOD = (400, 413, 415, 422)


@dataclass(frozen=True)
class Reply:
    text: str
    tokens_in: int
    tokens_out: int
    cost: float | None
    """In US dollars; None if litellm has no price for the model."""


class Model:
    """It remembers what the server could not take, and after one failure for good it sends nothing more."""

    def __init__(
        self, name: str, notes: str | Path | None = None, *, api_base: str | None = None, timeout: float = TIMEOUT
    ) -> None:
        self.name, self.api_base, self.timeout = name, api_base, timeout
        self.notes = _read_notes(Path(notes)) if notes else None
        self._takes_images = self._takes_schema = True
        self._failure: UipatchError | None = None

    def call(self, step: Step, repairs: Sequence[Message], log: Callable[..., None]) -> Reply:
        """Raises `model-failed` when trying again would not help."""
        attempt = 1
        while self._failure is None:
            figures = bool(step.figures) and self._may_take_images()
            try:
                return self._send([*step.messages(self.notes, figures), *repairs], step.schema)
            except Exception as error:  # Providers' own clients raise classes of their own through litellm.
                status, cause = getattr(error, "status_code", 400), self._cause(error)
                log("error", status=status, cause=cause)
                if figures and (status in _NOT_UNDERSTOOD or (status == 500 and "image" in cause)):
                    self._takes_images = False
                elif self._takes_schema and status in _NOT_UNDERSTOOD:
                    self._takes_schema = False  # The prompt states the schema too.
                elif attempt < ATTEMPTS and (status in _PASSING or status >= 500):
                    time.sleep(_pause(error, attempt))
                    attempt += 1
                else:
                    tries = f" {attempt} times" if attempt > 1 else ""
                    self._failure = refuse("model-failed", f"The call to {self.name} failed{tries}: {cause}")
        raise self._failure

    def _send(self, messages: Sequence[Message], schema: Mapping[str, Json]) -> Reply:
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema, "strict": True}}
        response = _litellm().completion(
            model=self.name,
            messages=messages,
            response_format=shape if self._takes_schema else None,
            temperature=0,
            drop_params=True,
            api_base=self.api_base,
            api_key=self._stand_in_key(),
            timeout=self.timeout,
            max_retries=0,
        )
        text, usage = response.choices[0].message.content or "", response.usage
        cost = response._hidden_params.get("response_cost") or None
        return Reply(text, usage.prompt_tokens, usage.completion_tokens, cost)

    def _may_take_images(self) -> bool:
        """By the list that litellm ships. A model that is not in it, as on one's own server, is tried."""
        listed = _litellm().model_cost
        facts = listed.get(self.name) or listed.get(self.name.partition("/")[2])
        return self._takes_images and (not facts or bool(facts.get("supports_vision")))

    def _stand_in_key(self) -> str | None:
        """OpenAI's client insists on a key, though a server of one's own seldom has any."""
        own_server = self.api_base or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
        keyless = own_server and self.name.startswith("openai/") and not os.environ.get("OPENAI_API_KEY")
        return "none" if keyless else None

    def _cause(self, error: Exception) -> str:
        first_line = next(iter(redact(str(error), self.api_base).splitlines()), type(error).__name__)
        return first_line.removeprefix("litellm.")[:400].rstrip(". ") + "."


@cache
def _litellm() -> Any:
    # Without these, importing it downloads a price list and loads any `.env` above the working folder.
    os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_MODE="PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True
    return litellm


def _pause(error: Exception, attempt: int) -> float:
    """As long as the server asks, or else twice as long each time."""
    asked = str((getattr(error, "litellm_response_headers", None) or {}).get("retry-after", ""))
    return min(_LONGEST_PAUSE, float(asked) if asked.isdecimal() else 2 ** (attempt - 1))


def _read_notes(path: Path) -> str:
    data = read_input(path, LONGEST_NOTES + 1)
    if len(data) > LONGEST_NOTES:
        message = f"{path.name} is longer than {LONGEST_NOTES:,} bytes."
        raise refuse("notes-too-long", message, "Keep the part about this screen.", file=str(path))
    return decode(data, str(path)).removeprefix("\ufeff")
