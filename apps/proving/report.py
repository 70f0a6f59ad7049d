"""A test drive as one HTML page, with no scripts and nothing to fetch."""

from html import escape

from jounce.apps.proving import charts
from jounce.apps.proving.charts import color_attr
from jounce.apps.proving.results import Figure, Results, applicable
from jounce.engine.errors import printable

_CHARTS = {  # By curve: its title, what it shows, and its axes.
    "acceleration": ("Acceleration", "From a standing start.", "Time (s)", "Speed (km/h)"),
    "braking": ("Braking", "The shortest straight stop.", "Distance (m)", "Speed (km/h)"),
    "skid_pad": (
        "Skid pad",
        "ISO 4138. A rising line is understeer; it ends at the limit.",
        "Lateral acceleration (g)",
        "Added steering (°)",
    ),
    "step_steer": (
        "Step steer",
        "ISO 7401. The wheel is turned in a tenth of a second.",
        "Time (s)",
        "Yaw rate (% of settled)",
    ),
    "ride": ("Ride", "Pressed down, and let go.", "Time (s)", "Height (% of the press)"),
    "about_turn": ("About-turn", "On the spot.", "Time (s)", "Heading (°)"),
    "glide": ("Glide", "Steady, with the throttle shut.", "Speed (km/h)", "Sink rate (m/s)"),
    "climb": ("Climb", "From a hover, at full rise.", "Time (s)", "Climb rate (m/s)"),
}

_STYLE = """
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2028; --soft: #626c7a;
  --line: #e3e6eb; --c0: #2b6fd6; --c1: #e0562a; --c2: #169873; --c3: #9455d3; --c4: #d29a00;
  --c5: #d63f8c; --c6: #1aa7c4; --c7: #7a8b1e; --c8: #96603a; --c9: #56637a; --c10: #b3202c;
  --c11: #8f9bf0 }
@media (prefers-color-scheme: dark) { :root { --page: #12151a; --card: #1c2129; --ink: #e8ebf0;
  --soft: #9aa4b2; --line: #2e3540; --c0: #5b9bf8; --c1: #f57c52; --c2: #34c398; --c3: #b585ea;
  --c9: #93a1b8 } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 40px 24px; max-width: 1200px; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: break-word }
h1 { margin: 0; font-size: 32px; letter-spacing: -.02em }
h2 { margin: 0; font-size: 17px }
p { margin: 2px 0 14px; color: var(--soft) }
nav { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 4px 22px; padding: 12px 0;
  background: var(--page); font-weight: 600 }
i { display: inline-block; width: 11px; height: 11px; margin-right: 7px; border-radius: 50%;
  background: currentColor }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
  gap: 18px }
section { padding: 20px 24px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--card); overflow-x: auto; break-inside: avoid }
.wide { grid-column: 1 / -1 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 5px 0 5px 20px; text-align: right }
thead th { vertical-align: bottom }
thead i { display: block; width: auto; height: 4px; margin: 0 0 6px; border-radius: 2px }
tr > :first-child { padding-left: 0; text-align: left; white-space: nowrap }
tbody th { font-weight: 400 }
th[colspan] { padding-top: 18px; border-bottom: 1px solid var(--line); color: var(--soft);
  font-size: 12px; font-weight: 600; letter-spacing: .07em; text-transform: uppercase }
small { margin-left: 4px; color: var(--soft); font-size: 13px }
td { width: var(--column) }
td u { display: block; height: 3px; margin-left: auto; border-radius: 2px;
  background: currentColor }
ul { margin: 18px 0 0; padding: 0; list-style: none; color: var(--soft) }
svg { display: block; width: 100% }
text { fill: var(--soft); font-size: 12px }
.grid { stroke: var(--line) } .axis { stroke: var(--soft); stroke-width: .7 }
.curve, .path { fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linejoin: round;
  stroke-linecap: round }
.curve:hover { stroke-width: 4 } .path { stroke-width: .09 }
.lane { fill: var(--line); opacity: .6 } .cone { fill: #f28a1e }
.car { fill: currentColor; fill-opacity: .14; stroke: currentColor; stroke-width: .05;
  stroke-linejoin: round }
h3 { margin: 18px 0 4px; font-size: 15px }
"""


def page(names: list[str], drives: list[Results]) -> bytes:
    """The HTML report: the figures side by side, their charts, and plans of the lane change."""
    names = [printable(name) for name in names]
    labels = [f"<i {color_attr(index)}></i>{escape(name)}" for index, name in enumerate(names)]
    sections = [f'<section class="wide">{_table(labels, drives)}{_notes(labels, drives)}</section>']
    for curve, (title, caption, x_label, y_label) in _CHARTS.items():
        lines = [(n, names[n], *d.curves[curve]) for n, d in enumerate(drives) if curve in d.curves]
        if lines:
            drawn = charts.chart(lines, x_label, y_label)
            sections.append(f"<section><h2>{title}</h2><p>{caption}</p>{drawn}</section>")
    courses = "".join(
        f"<h3>{labels[index]} <small>{drive.figures['lane_change_kmh']:.0f} km/h</small></h3>"
        + charts.course(index, drive)
        for index, drive in enumerate(drives)
        if drive.outlines
    )
    if courses:
        caption = "ISO 3888-2, from above and to scale: the fastest run that touched no cone."
        sections.append(
            f'<section class="wide"><h2>Lane change</h2><p>{caption}</p>{courses}</section>'
        )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Test drive: {escape(", ".join(names))}</title>
<style>{_STYLE}</style>
<h1>Test drive</h1>
<p>Simulated by jounce, on dry asphalt and in still air.</p>
<nav>{"".join(f"<span>{label}</span>" for label in labels)}</nav>
<main>{"".join(sections)}</main>
</html>
""".encode()


def _table(labels: list[str], drives: list[Results]) -> str:
    rows = []
    for title, figures in applicable([drive.figures for drive in drives]).items():
        rows.append(f'<tr><th colspan="{len(drives) + 1}">{title}</th></tr>')
        rows += [_row(figure, [each.figures[figure.key] for each in drives]) for figure in figures]
    heads = "".join(f'<th scope="col">{label}</th>' for label in labels)
    return (
        f'<table style="--column:{min(72 / len(drives), 30):.1f}%">'
        f"<thead><tr><th></th>{heads}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def _row(figure: Figure, values: list[float | None]) -> str:
    """A table row for one figure, with the best in bold, and bars where vehicles differ."""
    known = [value for value in values if value is not None]
    cells = []
    for index, value in enumerate(values):
        text = figure.text(value).replace("-", "−")
        if value is not None and value == figure.best(values):
            text = f"<b>{text}</b>"
        if value is not None and len(set(known)) > 1 and min(known) >= 0:
            text += (
                f'<span {color_attr(index)}><u style="width:{value / max(known):.0%}"></u></span>'
            )
        cells.append(f"<td>{text}</td>")
    label = f'<th scope="row">{figure.label} <small>{figure.unit}</small></th>'
    return f"<tr>{label}{''.join(cells)}</tr>"


def _notes(labels: list[str], drives: list[Results]) -> str:
    pairs = zip(labels, drives, strict=True)
    items = [f"<li>{label}: {' '.join(drive.notes)}</li>" for label, drive in pairs if drive.notes]
    return f"<ul>{''.join(items)}</ul>" if items else ""
