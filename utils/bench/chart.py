"""Draws each case's speed-up as a bar, on a scale where halving and doubling are equally long."""

import math
from collections.abc import Sequence
from xml.sax.saxutils import escape

from measure import Result, geometric_mean

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 170, 60, 64, 20
STYLE = """\
text { font: 12px sans-serif; fill: #1f2328; dominant-baseline: middle }
.title { font-size: 14px; font-weight: 600 } .tick { fill: #59636e; text-anchor: middle }
.name { text-anchor: end } line { stroke: #d1d9e0 } .level { stroke: #1f2328 }
.gain { fill: #0969da } .loss { fill: #bc4c00 }"""


def text(x: float, y: float, content: str, kind: str = "value") -> str:
    return f'<text class="{kind}" x="{x:.1f}" y="{y}">{escape(content)}</text>'


def draw(results: Sequence[Result], peers: str) -> str:
    ratios = [result.ratio for result in results if result.ratio]
    low = math.floor(math.log2(min([*ratios, 0.99])))
    high = math.ceil(math.log2(max([*ratios, 2])))
    bottom = TOP + ROW * len(results)

    def x(ratio: float) -> float:
        return LEFT + (math.log2(ratio) - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    title = f"Speed-up over {peers}: geometric mean {geometric_mean(results):.2f}×"
    parts = [f'<rect width="100%" height="100%" fill="#fff"/>{text(16, 22, title, "title")}']
    for power in range(low, high + 1):
        at, kind = x(2**power), "grid" if power else "level"
        parts.append(
            f'<line class="{kind}" x1="{at:.1f}" x2="{at:.1f}" y1="{TOP - 4}" y2="{bottom}"/>'
        )
        parts.append(text(at, TOP - 14, f"{2**power:g}×", "tick"))
    for row, result in enumerate(sorted(results, key=lambda r: -(r.ratio or 0))):
        middle = TOP + ROW * row + ROW // 2
        start, end = sorted([x(1), x(result.ratio or 1)])
        kind = "gain" if (result.ratio or 0) >= 1 else "loss"
        parts += [
            text(LEFT - 8, middle, result.name, "name"),
            f'<rect class="{kind}" x="{start:.1f}" y="{middle - 7}" width="{end - start:.1f}" '
            'height="14"/>',
            text(end + 6, middle, f"{result.ratio:.2f}×" if result.ratio else "failed"),
        ]
    body = "\n".join(parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 16}" role="img">\n'
        f"<title>{escape(title)}</title>\n<style>\n{STYLE}\n</style>\n{body}\n</svg>\n"
    )
