"""A project's files as one run sees them."""

from uipatch.workspace.files import Workspace, digest, read_input, write_named

__all__ = ["Workspace", "digest", "read_input", "write_named"]
