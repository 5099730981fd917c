"""The package as users get it: built, installed outside the checkout, and run on the examples."""

import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.projects import REPOSITORY

SOURCES = ("pyproject.toml", "README.md", "src", "assemblers")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_package_applies_the_examples(tmp_path, origin):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy)(REPOSITORY / name, source / name)
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    paths = sysconfig.get_paths("venv", vars={"base": venv, "platbase": venv})
    # It borrows the libraries, so that nothing is downloaded, but not the checkout's own editable install.
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))
    python, offline = Path(paths["scripts"], "python"), ("--no-deps", "--no-build-isolation", "--no-index")
    if origin == "wheel":
        run(python, "-m", "pip", "wheel", *offline, source, cwd=tmp_path)
        requirement = next(tmp_path.glob("*.whl"))
    else:
        for command in (["init"], ["add", "."], ["commit", "-m", "Source"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *command, cwd=source)
        requirement = f"git+{source.as_uri()}"
    run(python, "-m", "pip", "install", "--ignore-installed", *offline, requirement, cwd=tmp_path)
    assert run(python, "-c", "import uipatch_assemblers as a; print(a.__file__)", cwd=tmp_path).startswith(str(venv))

    for name in ("blueprints", "sample_projects"):
        shutil.copytree(REPOSITORY / name, tmp_path / name)
    summary = run(Path(paths["scripts"], "uipatch"), "apply", "blueprints", "--html", "all.html", cwd=tmp_path)
    assert f"{len(list(tmp_path.glob('blueprints/*.yaml')))} blueprints, 0 refused" in summary
    assert (tmp_path / "sample_projects/unity/Assets/UI/Shop_spring.prefab").exists()
