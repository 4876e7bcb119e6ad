"""The main comparison, as one picture."""

from pathlib import Path

from matplotlib.figure import Figure

from .experiment import GOLD
from .tables import PRESETS, PUBLISHED, SPLITS, Results, percentages
from .tallies import counts

COLOURS = {"test": "#2f6fde", "test_original": "#e8890c"}


def draw_comparison(results: Results, path: Path) -> None:
    systems = [(name, name, "") for name in PRESETS if name in results]
    systems += [("paper, with gold markers\n(not end to end)", "paper", f" {GOLD}")] * ("paper" in results)
    if not systems:
        return
    figure = Figure(figsize=(8, 3.6), layout="constrained")
    axes = figure.subplots()
    for split, shift in zip(SPLITS, (-0.17, 0.17), strict=True):
        for row, (_, name, suffix) in enumerate(systems):
            if tallies := results[name]["tallies"].get(split + suffix):
                f1, low, high = (percentages(counts(tallies))[key] for key in ("f1", "low", "high"))
                axes.hlines(row + shift, low, high, color=COLOURS[split])
                face = "white" if suffix else COLOURS[split]
                axes.plot(f1, row + shift, "o", color=COLOURS[split], mfc=face, label=None if row else split)
                axes.annotate(f"{f1:.1f}", (high, row + shift), (4, 0), textcoords="offset points", va="center")
    axes.axvline(
        PUBLISHED["FinCorpus.CN"], color="grey", linestyle="--", label=f"published: {PUBLISHED['FinCorpus.CN']}"
    )
    axes.set_yticks(range(len(systems)), [label for label, _, _ in systems])
    axes.invert_yaxis()
    axes.margins(x=0.1)
    axes.set_xlabel("F1 on FinCorpus.CN, with its 95% interval")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 1.14), ncols=3, frameon=False)
    figure.savefig(path, dpi=130)
