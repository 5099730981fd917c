"""The one door to a language model: call, validate, repair, record. litellm is imported only for a call."""

from uipatch.assist.assistant import Assistant
from uipatch.assist.model import Model
from uipatch.assist.step import Figure, Step, reply_schema

__all__ = ["Assistant", "Figure", "Model", "Step", "reply_schema"]
