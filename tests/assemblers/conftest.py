import pytest
from PIL import Image

from sample_projects.maker.psd import write_psd
from tests.support.projects import nodes


@pytest.fixture
def reskin(shop):
    """Applies pieces from these layers to the Unity sample, and returns the output's nodes."""

    def run(layers, *pieces, size=(1280, 720), **header):
        write_psd(shop.folder / "design.psd", size, layers)
        run.plan = shop.apply(*pieces, design="design.psd", **header)
        return nodes(shop.output)

    return run


@pytest.fixture
def art(shop):
    return lambda node: Image.open(shop.root / node.graphic.sprite.file)
