"""Takes steps through a model: resume, call, validate, repair, record."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from uipatch.assist.journal import Journal
from uipatch.assist.model import Model, Reply
from uipatch.assist.redaction import redact
from uipatch.assist.step import Message, Step, repair_request
from uipatch.model import Diagnostic, Json, refuse
from uipatch.workspace import digest

REPAIRS = 2


class Assistant:
    """One run's use of a model, for the project whose root is `project`."""

    def __init__(self, model: Model, project: Path) -> None:
        self.model = model
        self._journal = Journal(project)
        self._paid: list[Reply] = []
        self._resumed = 0

    def ask(self, step: Step) -> Json:
        """A reply that satisfies the step's schema and validator.

        Raises `model-failed` if the model cannot be reached, and `model-invalid` if repairs did not help.
        """
        log = partial(self._log, step)
        asked = [self.model.name, self.model.api_base, step.messages(self.model.notes, figures=True)]
        key = digest(json.dumps(asked).encode())
        replies = self._journal.replies(key)
        repairs: list[Message] = []
        for turn in range(1 + REPAIRS):
            if turn < len(replies):
                self._resumed += 1
                log("resumed")
            else:
                self._paid.append(reply := self.model.call(step, repairs, log))
                replies.append(reply.text)
                self._journal.keep(key, replies)
                log("reply", **asdict(reply) | {"text": redact(reply.text)})
            value, faults = step.judge(replies[turn])
            if not faults:
                return value
            log("invalid", faults=[redact(fault) for fault in faults])
            repairs += repair_request(replies[turn], faults)
        self._journal.keep(key, [])  # Or no later run could do better.
        message = f"{self.model.name} gave no valid answer for {step.name} in {1 + REPAIRS} replies."
        raise refuse("model-invalid", f"{message} {redact(faults[0])}")

    def usage(self) -> Diagnostic:
        """A note of the calls, tokens and cost so far."""
        paid, costs = self._paid, [reply.cost for reply in self._paid if reply.cost is not None]
        parts = [
            f"{len(paid)} {'call' if len(paid) == 1 else 'calls'}",
            f"{sum(reply.tokens_in for reply in paid):,} tokens in and {sum(r.tokens_out for r in paid):,} out",
            f"cost ${sum(costs):.4f}" if len(costs) == len(paid) else "cost unknown",
        ]
        resumed = f"; {self._resumed} from checkpoints" if self._resumed else ""
        message = f"{self.model.name}: {', '.join(parts)}{resumed}."
        return Diagnostic("model-usage", message, "note", f"The log is {self._journal.log_file}.")

    def _log(self, step: Step, event: str, **facts: Json) -> None:
        self._journal.log(model=self.model.name, step=step.name, event=event, **facts)
