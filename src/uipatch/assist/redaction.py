"""Keeps keys out of logs and messages. Servers quote a bad key, and clients quote the address with its password."""

import os
import re
from urllib.parse import unquote

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL", re.IGNORECASE)
_IN_ADDRESS = re.compile(r"://[^/@:]*:?([^/]*)@|[?&][^=&]*=([^&]*)")
_SECRET_SHAPE = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Bearer )\S+|(?<=://)[^/\s]+(?=@)|(?<=[?&]key=)[^&\s]+")
_SHORTEST_SECRET = 6
"""A shorter value is a setting, such as `true`."""


def redact(text: str, address: str | None = None) -> str:
    secrets = [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    secrets += [form for pair in _IN_ADDRESS.findall(address or "") for part in pair for form in (part, unquote(part))]
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return _SECRET_SHAPE.sub("[secret]", text)
