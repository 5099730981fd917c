"""Each command on a small and a large job, through the command line, the library and MCP.

A command line figure is a whole process. The library and the server each run the whole list in one process, so their
figures hold only the imports that a command is the first to need, and their peak memory is that of the list.
"""

import asyncio
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import uipatch
from benchmarks.measure import corpus, fresh_copy, run_uipatch, run_with_output, scratch, seconds, show


class Job(NamedTuple):
    """The files lie in the project at `root`."""

    root: Path
    prefab: Path
    design: Path
    layer: str


class Step(NamedTuple):
    name: str
    tool: str
    arguments: dict[str, object]
    """The MCP tool's."""
    words: tuple[object, ...]
    """What follows the command's name."""
    call: Callable[[], object]


def steps(job: Job) -> list[Step]:
    root, prefab, design, layer = job
    blueprint, skin, png = root / "generated.yaml", root / "generated.psd", root / "picture.png"
    output, made, draft = prefab.with_stem(f"{prefab.stem}_generated"), prefab.with_stem("Made"), root / "draft.yaml"

    def step(name: str, call: Callable[[], object], *words: object, **arguments: object) -> Step:
        return Step(name, name.split()[0], arguments, words, call)

    return [
        step("inspect a prefab", lambda: uipatch.inspect(prefab).to_json(), prefab, file=prefab),
        step("inspect a design", lambda: uipatch.inspect(design).to_json(), design, file=design),
        step("render a prefab", lambda: uipatch.render(prefab).png(), prefab, "-o", png, file=prefab),
        step("render a design", lambda: uipatch.render(design).png(), design, "-o", png, file=design),
        step(
            "draft",
            lambda: uipatch.draft_blueprint(prefab, skin, output=draft),
            *(prefab, skin, "-o", draft, "--no-ask"),
            prefab=prefab,
            design=skin,
            output=draft,
        ),
        step("plan", lambda: uipatch.plan(blueprint), blueprint, blueprint=blueprint),
        step("apply", lambda: uipatch.apply(blueprint), blueprint),
        step("diff", lambda: uipatch.diff(prefab, output), prefab, output, old=prefab, new=output),
        step("check", lambda: uipatch.check(output), output, prefab=output),
        step("undo", lambda: uipatch.undo(blueprint), blueprint, blueprint=blueprint),
        step(
            "find",
            lambda: uipatch.find(design, layer, project=root),
            *(design, "--layer", layer, "--project", root),
            design=design,
            layer=layer,
        ),
        step("new", lambda: uipatch.new(design, made), design, "-o", made, design=design, output=made),
    ]


def through_the_library(job: Job) -> list[float]:
    def succeed(step: Step) -> None:
        if not getattr(step.call(), "ok", True):
            sys.exit(f"{step.name} was refused")

    return [seconds(lambda step=step: succeed(step)) for step in steps(job)]


async def through_mcp(job: Job) -> list[float]:
    from mcp import Client, StdioServerParameters

    times, answer = [], {}
    server = StdioServerParameters(command=sys.executable, args=["-m", "uipatch", "mcp", str(job.root)])
    async with Client(server) as client:
        for step in steps(job):
            arguments = {"plan_id": answer["plan_id"]} if step.tool == "apply" else step.arguments
            started = time.perf_counter()
            result = await client.call_tool(step.tool, {key: str(value) for key, value in arguments.items()})
            times.append(time.perf_counter() - started)
            if result.is_error:
                break
            answer = json.loads(result.content[0].text)
    if result.is_error:
        sys.exit(result.content[0].text)
    return times


def report(title: str, make: Callable[[], Job]) -> None:
    print(f"{title:<49}command line      library     MCP")
    (library_cost, library), (mcp_cost, mcp) = (
        run_with_output("-m", "benchmarks.commands", door, *make()) for door in ("library", "mcp")
    )
    for step, *others in zip(steps(make()), json.loads(library), json.loads(mcp), strict=True):
        cost = run_uipatch(step.tool, *step.words)
        show(f"  {step.name}", f"{cost.seconds:5.2f} s {cost.megabytes:4.0f} MB", *(f"{t:7.2f} s" for t in others))
    show("  peak memory", " " * 15, *(f"{cost.megabytes:6.0f} MB" for cost in (library_cost, mcp_cost)))


def job_for(project: str, prefab: str, pieces: int, design: Path, layer: str, folder: Path) -> Job:
    from tests.support.generated import generate

    root = fresh_copy(corpus() / project, folder)
    generate(root / prefab, root, most=pieces // 2)
    os.link(design, root / design.name)
    return Job(root, root / prefab, root / design.name, layer)


def main() -> None:
    from benchmarks.large_design import write_large_design

    with scratch() as folder:
        small, large = fresh_copy(corpus() / "psd/ui/mygui", folder) / "MyGUI_Dark.psd", folder / "large.psd"
        write_large_design(large)
        panel = "assets/resources/prefab/ui/ConfirmBuildPopUp.prefab"
        keyboard = "Assets/XR_Keyboard/Prefabs/QwertyKeyboard.prefab"
        report("Small", lambda: job_for("cocos2/catan", panel, 16, small, "Tab", folder))
        report("Large", lambda: job_for("unity/xrkeyboard", keyboard, 200, large, "Panel 1", folder))


if __name__ == "__main__":
    if sys.argv[1:]:
        given = Job(*map(Path, sys.argv[2:5]), sys.argv[5])
        print(json.dumps(asyncio.run(through_mcp(given)) if sys.argv[1] == "mcp" else through_the_library(given)))
    else:
        main()
