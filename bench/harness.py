"""What every benchmark uses: the binaries, scratch stores, timers and the table of results."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
KALIMATI = "prices/kalimati-2014-2024.csv"


@dataclass(frozen=True)
class Timing:
    """Seconds on the clock and on the processors, peak memory, and what was printed."""

    wall: float
    cpu: float
    megabytes: float
    output: str


def timed(command: list[str], variables: Mapping[str, str] | None = None) -> Timing:
    """Runs a command that must succeed. GNU time measures its memory apart from this process's."""
    started = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *command],
        env={**os.environ, **(variables or {})},
        capture_output=True,
        text=True,
        check=False,
    )
    wall = time.perf_counter() - started
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)}: {done.stderr}")
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Timing(wall, user + system or wall, kilobytes / 1024, done.stdout)


def seconds(value: float) -> str:
    """With the unit that suits it."""
    if value >= 1:
        return f"{value:.1f} s"
    if value >= 0.001:
        return f"{value * 1e3:.3g} ms"
    return f"{value * 1e6:.3g} µs"


@dataclass
class Bench:
    """One run. `build` is the folder with the cropdesk binary and its examples, and `earlier` another release's."""

    build: Path
    scratch: Path
    earlier: Path | None = None
    shared: Path = ROOT.parent / "shared"
    ratios: list[list[str]] = field(default_factory=list)
    figures: list[list[str]] = field(default_factory=list)
    columns: dict[str, dict[str, str]] = field(default_factory=dict)

    def data(self, path: str) -> Path:
        """A file of the shared data folder."""
        return self.shared / "data" / path

    def store(self, name: str) -> Path:
        """The path of a store that does not exist yet."""
        for old in self.scratch.glob(f"{name}.db*"):
            old.unlink()
        return self.scratch / f"{name}.db"

    def kalimati(self) -> Path:
        """A fresh store with Kalimati imported and nothing computed."""
        imported = self.scratch / "imported.db"
        if not imported.exists():
            self.cropdesk(imported, "import", "prices", self.data(KALIMATI))
        return Path(shutil.copy(imported, self.store("kalimati")))

    def cropdesk(self, store: Path, *args: object, threads: int = 0) -> Timing:
        """Times a command; `threads=1` for comparing with a peer on one thread."""
        command = [self.build / "cropdesk", "--db", store, *args]
        return timed(list(map(str, command)), {"RAYON_NUM_THREADS": str(threads)})

    def example(self, name: str, *args: object) -> Any:
        """Runs a kernel timer on one thread, and gives the JSON that it prints."""
        command = [self.build / "examples" / name, *args]
        return json.loads(timed(list(map(str, command)), {"RAYON_NUM_THREADS": "1"}).output)

    @staticmethod
    def cpu(work: Callable[[], object]) -> float:
        """The processor seconds that a peer takes in this process."""
        started = time.process_time()
        work()
        return time.process_time() - started

    def ratio(self, work: str, ours: float, peer: str, theirs: float) -> None:
        """Records both sides' seconds."""
        row = [work, seconds(ours), peer, seconds(theirs), f"{theirs / ours:.1f}x"]
        self.ratios.append(row)
        print(" | ".join(row), flush=True)

    def figure(self, what: str, value: str) -> None:
        """Records a measurement that has no peer."""
        self.figures.append([what, value])
        print(f"{what} | {value}", flush=True)
