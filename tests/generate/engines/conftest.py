import pytest

from tests.generate.engines import kit
from tests.support.projects import REPOSITORY


@pytest.fixture
def site(request, tmp_path):
    """A copy of the project that the test's parameter names: an engine's sample, or a folder of the corpus."""
    home = request.getfixturevalue("corpus") if "/" in request.param else REPOSITORY / "sample_projects"
    return kit.copy_of(home / request.param, tmp_path)
