"""A store that has lived through a thousand market days."""

from harness import KALIMATI, Bench, seconds
from national import from_nothing

DAYS_LIVED = 1000


def run(bench: Bench) -> None:
    """Kalimati's last 1,000 days, each imported and followed by an update."""
    header, *rows = bench.data(KALIMATI).read_text().splitlines(keepends=True)
    days: dict[str, list[str]] = {}
    for row in rows:
        days.setdefault(row[:10], []).append(row)
    lived = sorted(days)[-DAYS_LIVED:]
    file = bench.scratch / "aged.csv"
    file.write_text(header + "".join(row for row in rows if row < lived[0]))
    store, _ = from_nothing(bench, "aged", {"prices": [file]})
    size = store.stat().st_size
    costs = []
    for day in lived:
        file.write_text(header + "".join(days[day]))
        costs.append(bench.cropdesk(store, "import", "prices", file).wall + bench.cropdesk(store, "update").wall)
    early, late = (sorted(part)[len(part) // 2] for part in (costs[:100], costs[-100:]))
    bench.figure(
        f"A day's import and update: first and last 100 of {DAYS_LIVED:,}", f"{seconds(early)}, {seconds(late)}"
    )
    bench.figure("Growth of that store", f"{(store.stat().st_size - size) / 1e6 * 365 / DAYS_LIVED:.1f} MB a year")
