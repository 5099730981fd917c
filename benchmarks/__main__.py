"""Runs the benchmarks: `python -m benchmarks [NAME...]`, where a name is one script, `speed` or `accuracy`."""

import subprocess
import sys
import time

from benchmarks.measure import REPOSITORY, corpus

GROUPS = {
    "speed": [
        "end_to_end",
        "cutting",
        "patching",
        "reading",
        "commands",
        "scaling",
        "batches",
        "page",
        "drafting speed",
    ],
    "accuracy": ["fidelity", "godot_layout", "previews", "drafting accuracy", "drafting pair", "generation", "finding"],
}


def chosen(names: list[str]) -> list[str]:
    runs = [(group, run) for group, members in GROUPS.items() for run in members]
    if unknown := set(names) - {name for group, run in runs for name in (group, run.split()[0])}:
        known = ", ".join(dict.fromkeys([*GROUPS, *(run.split()[0] for _, run in runs)]))
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {known}.")
    return [run for group, run in runs if not names or group in names or run.split()[0] in names]


def main() -> None:
    runs, failed = chosen(sys.argv[1:]), []
    corpus()
    for run in runs:
        print(f"\n== {run}", flush=True)
        started = time.perf_counter()
        if subprocess.run([sys.executable, "-m", *f"benchmarks.{run}".split()], cwd=REPOSITORY, check=False).returncode:
            failed.append(run)
        print(f"(took {time.perf_counter() - started:.0f} s)", flush=True)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
