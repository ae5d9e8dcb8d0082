"""The stores that commands and the console are timed on, and the files that make them."""

import csv
import datetime
import gzip
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import KALIMATI, Bench

CROPS = ["garlic", "onion", "potato", "carrot", "ginger", "cabbage", "tomato", "cucumber", "lettuce", "spinach"]
SAYINGS = [
    "{} prices jumped again at mandi {}",
    "frost has hit the {} crop near village {}",
    "{} arrivals are heavy, lot {} went unsold",
    "{} will fall further, says trader {}",
    "anyone with a lorry for {} on route {}?",
    "{} steady at gate {}",
]


def archive(bench: Bench, markets: int, first: str = "2000-01-01", last: str = "2026-06-30") -> Path:
    """Simulated prices: 100,000 quotes to a market."""
    path = bench.scratch / f"archive-{markets}-{first}-{last}.csv"
    if not path.exists():
        with path.open("w") as file:
            subprocess.run([bench.build / "examples/archive", str(markets), first, last], stdout=file, check=True)
    return path


def posts(bench: Bench, count: int) -> Path:
    """Simulated posts over six years."""
    path, draw = bench.scratch / f"posts-{count}.csv", random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "text", "views", "product"])
        for number in range(count):
            day, crop = datetime.date(2020, 7, 1) + datetime.timedelta(2190 * number // count), draw.choice(CROPS)
            writer.writerow([day, draw.choice(SAYINGS).format(crop, number), draw.randrange(500), crop])
    return path


@dataclass(frozen=True)
class Desk:
    """A store with nothing computed yet, one of its series, and a file of its next day."""

    name: str
    store: Path
    series: str
    next_day: Path


def demo(bench: Bench) -> Desk:
    """The demo's market."""
    store, next_day = bench.store("demo"), bench.scratch / "demo-day.csv"
    bench.cropdesk(store, "demo", "--prepare")
    last = bench.cropdesk(store, "prices", "--from", "2026-06-30", "--format", "csv").output
    next_day.write_text(last.replace("2026-06-30", "2026-07-01"))
    return Desk("demo", store, "Garlic", next_day)


def kalimati(bench: Bench) -> Desk:
    """Kalimati without its last two days; the day after that is the next one."""
    header, *rows = bench.data(KALIMATI).read_text().splitlines(keepends=True)
    store, before, next_day = bench.store("market"), bench.scratch / "before.csv", bench.scratch / "day.csv"
    before.write_text(header + "".join(row for row in rows if row < "2024-07-30"))
    next_day.write_text(header + "".join(row for row in rows if row.startswith("2024-07-30")))
    bench.cropdesk(store, "import", "prices", before)
    return Desk("Kalimati", store, "Garlic Dry Chinese", next_day)


def simulated(bench: Bench, markets: int) -> Desk:
    """With 100 markets: 10 million quotes in 5,000 series, and a million posts."""
    store = bench.store(f"national-{markets}")
    bench.cropdesk(store, "import", "prices", archive(bench, markets, last="2026-06-26"))
    bench.cropdesk(store, "import", "posts", posts(bench, markets * 10_000))
    name = "archive" if markets == 100 else f"{markets}% of the archive"
    return Desk(name, store, "Garlic, Simulated 00", archive(bench, markets, "2026-06-27", "2026-06-27"))


def india_days(bench: Bench, first: str, count: int) -> list[list[Path]]:
    """Files of onions and of potatoes: all before `first`, and then each of `count` days."""
    days = [str(datetime.date.fromisoformat(first) + datetime.timedelta(at)) for at in range(count)]
    parts: dict[str, list[Path]] = {part: [] for part in ["before", *days]}
    for crop in ("onion", "potato"):
        packed = bench.data(f"countries/india-{crop}.csv.gz").read_bytes()
        header, *rows = gzip.decompress(packed).decode().splitlines(keepends=True)
        lines = {part: [header] for part in parts}
        for row in rows:
            lines.get("before" if row < first else row[:10], []).append(row)
        for part, files in parts.items():
            files.append(bench.scratch / f"{crop}-{part}.csv")
            files[-1].write_text("".join(lines[part]))
    return list(parts.values())


def india_files(bench: Bench) -> list[list[Path]]:
    """Onions and potatoes up to 5 December 2021, and the day after."""
    return india_days(bench, "2021-12-06", 1)


def india(bench: Bench) -> Desk:
    """1.4 million daily quotes."""
    store = bench.store("india")
    before, next_day = india_files(bench)
    bench.cropdesk(store, "import", "prices", *before)
    return Desk("India", store, "Onion, all markets", next_day[0])


def kenya(bench: Bench) -> Desk:
    """2,604 short monthly series; the next month repeats the last."""
    store, next_month = bench.store("kenya"), bench.scratch / "kenya-month.csv"
    bench.cropdesk(store, "import", "prices", bench.data("countries/wfp-kenya.csv.gz"))
    last = bench.cropdesk(store, "prices", "--from", "2025-11-01", "--format", "csv").output
    next_month.write_text(last.replace("2025-11-15", "2025-12-15"))
    return Desk("Kenya", store, "Maize, all markets, Retail", next_month)
