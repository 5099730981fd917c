import pytest

from sample_projects.maker.psd import write_psd
from tests.design.helpers import signed_by_photoshop
from uipatch.design import open_design


@pytest.fixture
def design_of(tmp_path):
    """Write layers, top first, to a PSD and open it. With `merged`, the file claims to come from Photoshop."""
    opened = []

    def make(*layers, size=(100, 80), merged=None, cache=None, **options):
        path = tmp_path / f"design{len(opened)}.psd"
        write_psd(path, size, layers, merged, **options)
        if merged:
            path.write_bytes(signed_by_photoshop(path.read_bytes()))
        opened.append(open_design(path, cache))
        return opened[-1]

    yield make
    for design in opened:
        design.close()
