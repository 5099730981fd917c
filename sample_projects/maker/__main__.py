"""Makes the samples anew: `python -m sample_projects.maker`. Scripts and project settings are edited in place."""

from pathlib import Path

from psd_tools.constants import Compression

from sample_projects.maker import cocos_creator, cocos_studio, design, godot, shop, unity
from sample_projects.maker.psd import write_psd
from sample_projects.maker.seasons import AUTUMN, SPRING

WRITERS = {"unity": unity, "godot": godot, "cocos_creator": cocos_creator, "cocos_studio": cocos_studio}


def make(folder: Path) -> None:
    for project, writer in WRITERS.items():
        for name, content in writer.files().items():
            path = folder / project / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                path.write_bytes(content.encode())
            else:
                content.save(path)
    (folder / "designs").mkdir(exist_ok=True)
    for season in (SPRING, AUTUMN):
        path = folder / "designs" / f"{season.name}.psd"
        write_psd(path, shop.SCREEN.size, design.layers(season), compression=Compression.ZIP)


if __name__ == "__main__":
    make(Path(__file__).parent.parent)
