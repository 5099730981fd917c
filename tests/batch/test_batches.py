import json
import os
import subprocess
import sys
import time

import pytest

import uipatch
from tests.support.projects import DESIGNS, Shop, cli, codes, nodes, piece, snapshot
from uipatch.patch import session
from uipatch.workspace.index import FileIndex

PIECES = (piece("image", "Panel/Ribbon", "Window/Ribbon"), piece("text", "Panel/Title", "Window/Title"))


def panels(shop, count):
    return [shop.write(*PIECES, file=f"panel {n}.yaml", output=shop.output.with_stem(f"New{n}")) for n in range(count)]


def test_a_bad_blueprint_stops_no_other(shop):
    panels(shop, 3)
    shop.write(piece("image", "Nothing", "Window/Bg"), file="panel 1.yaml")
    (shop.folder / "notes.yaml").write_text("not: a blueprint")
    done = cli("apply", shop.folder, DESIGNS / "autumn.psd", "--json", "--jobs", 2, "--html", shop.folder / "all.html")
    assert done.returncode == 1
    assert [result["ok"] for result in json.loads(done.stdout)["results"]] == [True, False, True]
    assert sorted(path.stem for path in shop.output.parent.glob("New*.prefab")) == ["New0", "New2"]
    index = (shop.folder / "all.html").read_text("utf-8")
    assert "Nothing" in index
    assert all(page.name.replace(" ", "%20") in index for page in (shop.folder / "all_pages").iterdir())


def test_two_that_disagree_about_a_file_are_both_refused(shop):
    clashing = [shop.write(each, file=f"{n}.yaml") for n, each in enumerate(PIECES)]
    batch = uipatch.run_many([*clashing, *panels(shop, 1)], write=True)
    assert [codes(plan) for plan in batch.plans] == [["output-shared"], ["output-shared"], []]
    assert not shop.output.exists()


@pytest.mark.parametrize("write", [True, False])
def test_one_that_needs_anothers_output_runs_after_it(shop, write):
    banner = shop.output.with_stem("Banner2")
    mounts = shop.write(piece("mount", None, "Window/Banner", prefab=shop.typed(banner)), file="a.yaml")
    copies = shop.write(*PIECES, file="b.yaml", reference=shop.output, output=shop.output.with_stem("Newer"))
    makes = shop.write(file="c.yaml", reference=shop.prefab("SaleBanner"), output=banner)
    batch = uipatch.run_many([copies, mounts, makes], write=write)
    assert batch.ok, batch.to_json()["diagnostics"]
    assert shop.output.exists() == write
    if write:
        assert shop.root / nodes(shop.output.with_stem("Newer"))["Window/Banner"].prefab == banner


def test_the_project_is_indexed_once_and_a_shared_design_read_once(shop, monkeypatch):
    calls = []
    opener, refresh = session.open_design, FileIndex._refresh
    monkeypatch.setattr(session, "open_design", lambda path, cache: calls.append(path) or opener(path, cache))
    monkeypatch.setattr(
        FileIndex, "_refresh", lambda self, name, *rest: calls.append(name) or refresh(self, name, *rest)
    )
    assert uipatch.run_many(panels(shop, 4), write=True, jobs=1).ok
    assert len(calls) == len(set(calls)) > 1


@pytest.mark.parametrize("engine", ["unity", "cocos_studio"])
def test_any_number_of_jobs_gives_the_bytes_of_separate_runs(tmp_path, engine):
    shops = [Shop(tmp_path / name, engine) for name in "abc"]
    for blueprint in panels(shops[0], 4):
        assert uipatch.apply(blueprint).ok
    for jobs, shop in enumerate(shops[1:], 1):
        assert uipatch.run_many(panels(shop, 4), write=True, jobs=jobs).ok
        assert snapshot(shop.root) == snapshot(shops[0].root)


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(tmp_path):
    from distributed import Client, LocalCluster

    local, remote = Shop(tmp_path / "local"), Shop(tmp_path / "remote")
    uipatch.run_many(panels(local, 10), write=True, jobs=1)
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 0, "processes": False, "protocol": "tcp"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=60)

            def kill_one(doing, done, total):
                if (doing, done) == ("Planning", 2):
                    workers[0].kill()
                    time.sleep(0.1)

            batch = uipatch.run_many(
                panels(remote, 10), write=True, scheduler=cluster.scheduler_address, progress=kill_one
            )
            assert workers[0].poll() is not None
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert batch.ok
    assert snapshot(remote.root) == snapshot(local.root)
