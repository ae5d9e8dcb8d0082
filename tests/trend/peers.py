"""Writes peers.json: what vmdpy, scikit-learn, statsmodels and XGBoost make of seeded, simulated data."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR
from vmdpy import VMD
from xgboost import XGBClassifier, XGBRegressor

random = np.random.default_rng(1)


def rounded(values: Any) -> Any:
    return np.round(np.asarray(values, dtype=float), 6).tolist()


def decomposition(swing: float) -> dict[str, Any]:
    walk = np.cumsum(random.normal(0, swing, 40)) + swing * np.sin(np.arange(40) * 1.1)
    prices = np.round(80 * np.exp(walk), 2)
    modes, _, centres = VMD(prices / prices.mean(), 2000, 0, 2, 0, 1, 1e-7)
    slow, fast = modes * prices.mean()
    measures = [
        slow[-1] / slow[0] - 1,
        (slow[-1] - slow.min()) / np.ptp(slow),
        prices[-1] / slow[-1] - 1,
        fast.var() / (slow.var() + fast.var()),
    ]
    parts = {"prices": prices, "slow": slow, "fast": fast, "centres": centres[-1], "measures": measures}
    return {name: rounded(values) for name, values in parts.items()}


def main() -> None:
    rows = np.round(random.normal(size=(132, 4)), 3)
    rows, fresh = rows[:120], rows[120:]
    value = np.round(rows[:, 0] - 0.7 * rows[:, 1] * rows[:, 2] + random.normal(0, 0.6, len(rows)), 3)
    trees = {"n_estimators": 100, "max_depth": 3, "tree_method": "exact"}
    cases = []
    for cuts in ([-0.4], [0.4], [-0.5, 0.5]):
        labels = np.digitize(value, cuts)
        logistic = OneVsRestClassifier(LogisticRegression(C=100, tol=1e-9)).fit(rows, labels)
        svc = SVC(C=100, gamma=0.01).fit(rows, labels)
        called = logistic.predict(rows)
        parts = {
            "logistic": logistic.predict_proba(fresh),
            "svm": svc.decision_function(fresh).reshape(len(fresh), -1),
            "trees": XGBClassifier(**trees).fit(rows, labels).predict_proba(fresh),
            "metrics": precision_recall_fscore_support(labels, called, average="macro")[:3],
        }
        answers = {name: rounded(values) for name, values in parts.items()}
        cases.append({"labels": labels.tolist(), "called": called.tolist(), **answers})
    offset = sm.GLM(value > 0, sm.add_constant(rows[:, 1:]), sm.families.Binomial(), offset=2 * rows[:, 0]).fit()
    peers = {
        "windows": [decomposition(swing) for swing in (0.02, 0.05, 0.1)],
        "rows": rounded(rows),
        "fresh": rounded(fresh),
        "values": rounded(value),
        "cases": cases,
        "svr": rounded(SVR(C=3, gamma=0.25, epsilon=0.1).fit(rows, value).predict(fresh)),
        "regression_trees": rounded(XGBRegressor(**trees).fit(rows, value).predict(fresh)),
        "beyond_offset": rounded(offset.params),
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(peers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
