"""The ROC, calibration and confusion plots of the docs."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.calibration import CalibrationDisplay
from sklearn.metrics import ConfusionMatrixDisplay, RocCurveDisplay

from smallprint_export.evaluation.clauses import Concerns, Topics
from smallprint_export.evaluation.services import Outcome, graded

_WORTH_PLOTTING = 0.05  # nearly every pair of clause and label lies below this


def save_plots(folder: Path, outcomes: list[Outcome], concerns: Concerns, topics: Topics) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    roc, calibration, confusion = (Figure(figsize=size, layout="constrained") for size in ((5, 5), (5, 5), (10, 10)))

    axes = roc.add_subplot(title="Services graded D/E against A/B")
    is_bad, scores = graded(outcomes)
    for name, values in scores.items():
        RocCurveDisplay.from_predictions(is_bad, values, name=name, ax=axes)
    axes.set(xlabel="A/B warned", ylabel="D/E warned")

    axes = calibration.add_subplot(title="Confidence in a concern")
    shown = ~np.isnan(concerns.targets) & (concerns.confidences >= _WORTH_PLOTTING)
    if shown.any():
        CalibrationDisplay.from_predictions(
            concerns.targets[shown], concerns.confidences[shown], n_bins=10, name="Smallprint", ax=axes
        )
    axes.set(xlabel="Confidence", ylabel="Share model-labelled right")

    axes = confusion.add_subplot(title="Topics of ToS;DR quotes")
    ConfusionMatrixDisplay.from_predictions(
        topics.wanted,
        topics.found,
        ax=axes,
        xticks_rotation="vertical",
        colorbar=False,
        cmap="Blues",
        text_kw={"size": 7},
    )
    for name, plot in (("roc", roc), ("calibration", calibration), ("confusion", confusion)):
        plot.savefig(folder / f"{name}.png", dpi=90)
