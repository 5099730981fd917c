import pytest

from sample_projects.maker.psd import write_psd
from uipatch.design import open_design


@pytest.fixture
def design_of(tmp_path):
    """Write layers, top first, to a PSD and open it. With `merged`, the file claims to come from Photoshop."""
    opened = []

    def make(*layers, size=(100, 80), merged=None, cache=None, **options):
        path = tmp_path / f"design{len(opened)}.psd"
        write_psd(path, size, layers, merged, **options)
        if merged:
            path.write_bytes(_signed_by_photoshop(path.read_bytes()))
        opened.append(open_design(path, cache))
        return opened[-1]

    yield make
    for design in opened:
        design.close()


def _signed_by_photoshop(data):
    name = "Adobe Photoshop".encode("utf-16-be")
    version = b"\0\0\0\1\1" + ((len(name) // 2).to_bytes(4) + name) * 2 + b"\0\0\0\1\0"
    resources = b"8BIM\4\x21\0\0" + len(version).to_bytes(4) + version
    return data[:30] + len(resources).to_bytes(4) + resources + data[34 + int.from_bytes(data[30:34]) :]
