"""National stores: from nothing beside an earlier release, and a new day against that."""

import dataclasses
from pathlib import Path

import stores
from harness import Bench, Timing, seconds

Files = dict[str, list[Path]]


def from_nothing(bench: Bench, name: str, files: Files) -> tuple[Path, Timing]:
    """A store of these files, by their kind, and its first update."""
    store = bench.store(name)
    for kind, paths in files.items():
        bench.cropdesk(store, "import", kind, *paths)
    return store, bench.cropdesk(store, "update")


def compare(bench: Bench, name: str, files: Files, next_day: list[Path]) -> None:
    """One store."""
    store, first = from_nothing(bench, "country", files)
    bench.cropdesk(store, "import", "prices", *next_day)
    day = bench.cropdesk(store, "update")
    print(first.output, day.output, sep="\n", flush=True)
    bench.figure(f"{name} from nothing", f"{seconds(first.wall)}; {seconds(first.cpu)} of CPU")
    bench.figure(f"{name} after a new day", f"{seconds(day.wall)}; {day.cpu / first.cpu:.1%} of that CPU")
    if bench.earlier:
        _, earlier = from_nothing(dataclasses.replace(bench, build=bench.earlier), "earlier", files)
        bench.ratio(f"{name} from nothing", first.wall, "the earlier release", earlier.wall)


def run(bench: Bench) -> None:
    """India's onions and potatoes, and the simulated archive."""
    before, next_day = stores.india_files(bench)
    compare(bench, "India", {"prices": before}, next_day)
    files = {"prices": [stores.archive(bench, 100, last="2026-06-26")], "posts": [stores.posts(bench, 1_000_000)]}
    compare(bench, "The archive", files, [stores.archive(bench, 100, "2026-06-27", "2026-06-27")])
