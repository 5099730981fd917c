import pytest

from tests.generate.engines import kit
from tests.support.projects import REPOSITORY


@pytest.fixture
def site(request, tmp_path):
    """A copy of the project that the test's parameter names."""
    if request.param in kit.CORPUS:
        return kit.copy_of(request.getfixturevalue("corpus") / kit.CORPUS[request.param], tmp_path)
    return kit.copy_of(REPOSITORY / "sample_projects" / request.param, tmp_path)
