"""Times cropdesk beside its peers and prints the tables of docs/benchmarks.md.

cargo build --release --bins --examples
python bench/run.py [PART...]
"""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from harness import ROOT, Bench

PARTS = [
    "importing",
    "trend",
    "outlook",
    "sentiment",
    "impulse",
    "groups",
    "consumers",
    "review",
    "console",
    "commands",
    "national",
    "growth",
    "aged",
]


def table(header: list[str], rows: list[list[str]]) -> str:
    """As Markdown."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def main() -> None:
    """Runs the parts named, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--build", type=Path, default=ROOT / "target/release", help="the folder with the binary")
    parser.add_argument("--scratch", type=Path, help="keep the generated files and stores here")
    parser.add_argument("--earlier", type=Path, help="the folder with an earlier release, to time beside this one")
    args = parser.parse_args()
    # Peers run on one thread, on the kernels that suit this processor. Both are read when they are imported.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1", LANG="C.UTF-8")
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.build.resolve(), args.scratch or Path(scratch), args.earlier)
        bench.scratch.mkdir(exist_ok=True)
        for part in args.parts:
            importlib.import_module(part).run(bench)
    print(f"\n{table(['Work', 'cropdesk', 'Peer', 'Its time', 'Ratio'], bench.ratios)}")
    print(f"\n{table(['Measure', 'Result'], bench.figures)}")
    labels = dict.fromkeys(label for column in bench.columns.values() for label in column)
    rows = [[label, *(column.get(label, "") for column in bench.columns.values())] for label in labels]
    print(f"\n{table(['Command', *bench.columns], rows)}")


if __name__ == "__main__":
    main()
