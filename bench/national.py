"""Real national files: from nothing beside an earlier release, and a new day against that."""

import dataclasses
from pathlib import Path

import stores
from harness import Bench, Timing, seconds


def from_nothing(bench: Bench, name: str, files: list[Path]) -> tuple[Path, Timing]:
    """A store of these files, and its first update."""
    store = bench.store(name)
    bench.cropdesk(store, "import", "prices", *files)
    return store, bench.cropdesk(store, "update")


def run(bench: Bench) -> None:
    """Onions and potatoes, 1.4 million quotes."""
    before, next_day = stores.india_files(bench)
    store, first = from_nothing(bench, "india", before)
    print(first.output, flush=True)
    bench.cropdesk(store, "import", "prices", *next_day)
    day = bench.cropdesk(store, "update")
    print(day.output, flush=True)
    bench.figure("India from nothing", f"{seconds(first.wall)}; {seconds(first.cpu)} of CPU, {first.megabytes:.0f} MiB")
    bench.figure("India after a new day", f"{seconds(day.wall)}; {day.cpu / first.cpu:.0%} of that CPU")
    if bench.earlier:
        _, earlier = from_nothing(dataclasses.replace(bench, build=bench.earlier), "earlier", before)
        bench.ratio("India from nothing", first.wall, "the earlier release", earlier.wall)
