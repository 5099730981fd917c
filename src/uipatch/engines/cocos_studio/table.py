"""The stored keys that carry each field."""

from uipatch.engines.protocol import FieldTable

TABLE = FieldTable({}, registries=(".ccs",))
