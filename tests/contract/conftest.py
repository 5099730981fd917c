from itertools import groupby

import pytest

from tests.support.projects import ENGINES, Shop
from tests.support.sampling import THOROUGH


@pytest.fixture(params=ENGINES)
def shop(request, tmp_path):
    return Shop(tmp_path, request.param)


def pytest_collection_modifyitems(config, items):
    """A `patched` test runs once on each engine, by turns on a copy and in place."""
    if THOROUGH:
        return
    crossed = [item for item in items if hasattr(item, "callspec") and "patched" in item.callspec.params]
    dropped = []
    for turn, (_, cases) in enumerate(groupby(crossed, lambda item: item.function)):
        cases = list(cases)
        engines, modes = (sorted({case.callspec.params[name] for case in cases}) for name in ("shop", "patched"))
        for case in cases:
            given = case.callspec.params
            if (turn + engines.index(given["shop"]) + modes.index(given["patched"])) % 2:
                dropped.append(case)
    config.hook.pytest_deselected(items=dropped)
    items[:] = [item for item in items if item not in dropped]
