"""The classifier against scikit-learn on the same features, and the index of a million posts."""

import csv
import datetime
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from harness import Bench, Timing, seconds


def rows(path: Path) -> list[dict[str, str]]:
    """The positive and negative rows of a file."""
    with path.open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["label"] in ("positive", "negative")]


def fit_and_score(features: list[str], labels: list[str]) -> None:
    """The first rows are labelled, and the rest are the test. Finding the features is left out of the peer's time."""
    vectoriser = TfidfVectorizer(analyzer=str.split, binary=True, dtype=np.float32)
    machine = LinearSVC().fit(vectoriser.fit_transform(features[: len(labels)]), labels)
    machine.decision_function(vectoriser.transform(features[len(labels) :]))


def write_posts(path: Path, texts: list[str], numbers: range) -> Path:
    """Real texts in both languages, each made distinct, at 400 a day."""
    crops = ["garlic", "onion", "大蒜", "生姜", "potato"]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "text", "views"])
        for number in numbers:
            day = datetime.date(2015, 1, 1) + datetime.timedelta(number // 400)
            writer.writerow([day, f"{crops[number % 5]} {texts[number * 7919 % len(texts)]} {number}", number % 997])
    return path


def run(bench: Bench) -> None:
    """Ours includes reading the word list, tokenising and segmenting."""
    texts: list[str] = []
    for name in ("gold", "guba"):
        train, features = bench.data(f"text/{name}-train.csv"), bench.scratch / "features.txt"
        ours = bench.example("time_sentiment", train, bench.data(f"text/{name}-test.csv"), features)
        examples = rows(train)
        texts += [row["text"] for row in examples]
        peer = partial(fit_and_score, features.read_text().splitlines(), [row["label"] for row in examples])
        theirs = min(bench.cpu(peer) for _ in range(3))
        bench.ratio(f"Train and score a text SVM, {name}", ours["seconds"], "scikit-learn", theirs)
        bench.figure(f"The same with dictionaries still to load, {name}", seconds(ours["cold_seconds"]))

    def record(what: str, timing: Timing) -> None:
        bench.figure(what, f"{seconds(timing.cpu)} of CPU, {timing.megabytes:.0f} MB")

    store, count = bench.store("posts"), 1_000_000
    archive = write_posts(bench.scratch / "posts.csv", texts, range(count))
    record("Import a million posts", bench.cropdesk(store, "import", "posts", archive))
    record("Index them by the word list", bench.cropdesk(store, "sentiment", "index"))
    bench.cropdesk(store, "import", "posts", bench.data("text/guba-train.csv"))
    record("Retrain and index them again", bench.cropdesk(store, "sentiment", "index"))
    bench.cropdesk(store, "import", "posts", write_posts(bench.scratch / "day.csv", texts, range(count, count + 400)))
    record("Index them after one more day's posts", bench.cropdesk(store, "sentiment", "index"))
    record("Index them with nothing changed", bench.cropdesk(store, "sentiment", "index"))
