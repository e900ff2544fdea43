"""Draws a plot, and says in words what it shows."""

import base64
import io
from itertools import cycle

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from altsmith.training.evaluation.findings import Plot

# Told apart by shape and line too, not by colour alone.
_LOOKS = ("#005a9c", "o-"), ("#b34700", "s--")


def alt_text(plot: Plot) -> str:
    lines = [
        f"{name}: "
        + ", ".join(f"{y.mean:{plot.number_format}} at {x:g}" for x, y in zip(plot.asked, points, strict=True))
        for name, points in plot.series.items()
    ]
    return f"Line chart of {plot.measured_label} against {plot.asked_label.lower()}. {'. '.join(lines)}."


def data_address(plot: Plot) -> str:
    """The plot as SVG, for an `img` element. The same plot gives the same bytes."""
    figure = Figure(figsize=(5, 3.4), layout="constrained")
    axes = figure.subplots()
    if plot.diagonal:
        axes.plot(plot.asked, plot.asked, ":", color="#555555", label="Exactly as asked")
    for (name, points), (colour, shape) in zip(plot.series.items(), cycle(_LOOKS)):
        axes.plot(plot.asked, [point.mean for point in points], shape, color=colour, label=name)
        axes.fill_between(plot.asked, [p.low for p in points], [p.high for p in points], color=colour, alpha=0.12, lw=0)
    axes.set(xlabel=plot.asked_label, ylabel=plot.measured_label, xticks=plot.asked)
    if plot.number_format.endswith("%"):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(-0.03, 1.03)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    drawn = io.BytesIO()
    with rc_context({"svg.hashsalt": "altsmith"}):
        figure.savefig(drawn, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawn.getvalue()).decode()}"
