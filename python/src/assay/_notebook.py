"""Shows a run's verdicts as HTML, with each interval drawn against its predicted region."""

from __future__ import annotations

import base64
import math
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS = 60
_COLOURS = {"SUPPORTED": "#1a7f42", "REFUTED": "#c8372d"}
_HEADINGS = ["Hypothesis", "Verdict", "Estimate and interval", "Against the prediction (shaded)"]


def html(hypotheses: pd.DataFrame, findings: list[str], failures: list[str]) -> str:
    texts = [name for name, kind in hypotheses.dtypes.items() if kind == "string"]
    rows = hypotheses.head(_MOST_ROWS).fillna(dict.fromkeys(texts, "")).to_dict("records")
    parts = [f"<p><b>{escape(row['study'])}</b></p>" for row in rows[:1]]
    parts += [f"<p><b>{escape(finding)}</b></p>" for finding in findings[:_MOST_ROWS]]
    if (hypotheses["evidence"] == "simulated").any():
        parts.append("<p><b>SIMULATED:</b> these figures come from a simulated model, not a real one.</p>")
    heading = "".join(f'<th style="text-align:left">{text}</th>' for text in _HEADINGS)
    parts.append(f"<table><thead><tr>{heading}</tr></thead><tbody>{''.join(map(_row, rows))}</tbody></table>")
    if len(hypotheses) > len(rows):
        parts.append(f"<p>These are the first {len(rows)} of {len(hypotheses)} rows in <code>hypotheses</code>.</p>")
    parts += [f'<pre style="white-space:pre-wrap">{escape(failure)}</pre>' for failure in failures[:_MOST_ROWS]]
    # These classes stop a notebook from reading text between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _row(row: dict[Any, Any]) -> str:
    text = {name: escape(str(value)) for name, value in row.items()}
    colour = _COLOURS.get(row["verdict"], "inherit")
    predicted = f" predicted {text['predict']}" if row["predict"] else ""
    caveats = f"<br><b>Caveat:</b> {text['caveats']}" if row["caveats"] else ""
    title = f"<b>{text['hypothesis']}</b> {text['stratum']}<br>{text['statement']}"
    cells = [
        f"{title}<br><code>{text['estimate']}</code>{predicted}{caveats}",
        f'<b style="color:{colour}">{text["verdict"]}</b><br>{text["standing"]}<br>{text["evidence"]}',
    ]
    if math.isfinite(row["ci_low"]) and math.isfinite(row["ci_high"]):
        value, low, high = (f"{row[name]:.6f}".rstrip("0").rstrip(".") for name in ("value", "ci_low", "ci_high"))
        # Notebooks remove an svg element from output that they do not trust, but they keep an image.
        image = base64.b64encode(_plot(row).encode()).decode()
        cells += [
            f"{value} [{low}, {high}]<br>{row['ci_level'] * 100:g}% interval, {text['n_tasks']} tasks",
            f'<img alt="{text["reason"]}" style="min-width:260px" src="data:image/svg+xml;base64,{image}">',
        ]
    else:
        cells += [text["reason"], ""]
    return "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells) + "</tr>"


def _plot(row: dict[Any, Any]) -> str:
    words = row["predict"].split()
    bounds = [float(word) for word in words[1::2]]
    points = [row["ci_low"], row["ci_high"], row["value"], *bounds]
    least, span = min(points), max(points) - min(points)

    def x(value: float) -> float:
        return float(round(40 + 180 * (value - least) / span, 1)) if span else 130

    shapes = ['<rect width="260" height="44" fill="white"/>']
    if bounds:
        left = 0 if words[0] == "below" else x(bounds[0])
        right = 260 if words[0] == "above" else x(bounds[-1])
        shapes.append(f'<rect x="{left}" width="{right - left}" height="28" fill="#d4e6f7"/>')
    low, high = x(row["ci_low"]), x(row["ci_high"])
    shapes.append(f'<path d="M{low} 9v10m0-5H{high}m0-5v10" stroke="black" stroke-width="1.5" fill="none"/>')
    shapes.append(f'<circle cx="{x(row["value"])}" cy="14" r="4"/><path d="M0 28H260" stroke="gray"/>')
    for tick in bounds or [row["ci_low"], row["ci_high"]]:
        shapes.append(f'<path d="M{x(tick)} 28v4" stroke="gray"/><text x="{x(tick)}" y="42">{tick:g}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="260" height="44" font-family="sans-serif" font-size="10" '
        f'text-anchor="middle">{"".join(shapes)}</svg>'
    )
