"""National stores: from nothing beside an earlier release, and a new day against that."""

import dataclasses
import statistics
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


def compare(bench: Bench, name: str, files: Files, days: list[list[Path]]) -> None:
    """One store. The end of a week or a month costs more than other days, so there are several."""
    store, first = from_nothing(bench, "country", files)
    updates = []
    for day in days:
        bench.cropdesk(store, "import", "prices", *day)
        updates.append(bench.cropdesk(store, "update"))
    bench.figure(f"{name} from nothing", f"{seconds(first.wall)}; {seconds(first.cpu)} of CPU")
    for word, pick in (("median", statistics.median), ("mean", statistics.fmean), ("dearest", max)):
        wall, cpu = pick([day.wall for day in updates]), pick([day.cpu for day in updates])
        bench.figure(f"{name}, {word} of {len(days)} new days", f"{seconds(wall)}; {cpu / first.cpu:.1%} of that CPU")
    if bench.earlier:
        _, earlier = from_nothing(dataclasses.replace(bench, build=bench.earlier), "earlier", files)
        bench.ratio(f"{name} from nothing", first.wall, "the earlier release", earlier.wall)


def run(bench: Bench) -> None:
    """India's onions and potatoes, and the simulated archive."""
    before, *days = stores.india_days(bench, "2021-11-07", 30)
    compare(bench, "India", {"prices": before}, days)
    files = {"prices": [stores.archive(bench, 100, last="2026-06-22")], "posts": [stores.posts(bench, 1_000_000)]}
    dates = [f"2026-06-{day}" for day in (23, 24, 25, 26, 27, 29, 30)]
    compare(bench, "The archive", files, [[stores.archive(bench, 100, date, date)] for date in dates])
