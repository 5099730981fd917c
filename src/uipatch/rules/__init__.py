"""A project's house rules, and checking a prefab or a patch against them."""

from collections.abc import Iterator

from uipatch.blueprint.settings import Settings
from uipatch.engines.protocol import Project, Scene
from uipatch.model import Diagnostic
from uipatch.rules.checks import Breach, Rulebook


def breaches(settings: Settings, project: Project, scene: Scene, before: Scene | None = None) -> Iterator[Diagnostic]:
    """Given the scene `before` a patch, only what the patch brought in or made worse."""
    if settings.values.rules is None:
        return
    rulebook = Rulebook(settings, project)
    old: dict[object, Breach] = {breach.key: breach for breach in rulebook.breaches(before)} if before else {}
    for breach in rulebook.breaches(scene):
        if breach.key not in old or breach.excess > old[breach.key].excess:
            yield breach.diagnostic
