"""Make the figure, the terminal output and the quoted sentence of the README and the tutorial.

Run it with: python docs/make_assets.py
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import hubtail as ht
from hubtail.cli import main as command
from hubtail.files import write_atomically
from hubtail.present import conclusion, style

ROOT = Path(__file__).resolve().parent.parent
PAGES = "README.md", "docs/tutorial.md"
GENERATE = "generate barabasi-albert --nodes 20000 --seed 1 --out"
MARKED = re.compile(r"^<!-- (\w+) -->$.*?^<!-- /\1 -->$", re.DOTALL | re.MULTILINE)
PANELS = {
    "conclusion": "What the answer rests on",
    "local-exponent": "Does the tail bend?",
}


def figure(analysis: ht.Analysis) -> bytes:
    with style.journal_style():
        drawing = style.new_figure(style.DOUBLE_COLUMN, 2.9)
        for ax, (kind, title) in zip(drawing.subplots(1, 2), PANELS.items(), strict=True):
            analysis.plot(ax, kind=kind).set_title(title)
    return style.figure_bytes(drawing, "png", dpi=200)


def main(root: Path = ROOT) -> None:
    with TemporaryDirectory() as folder:
        path = f"{folder}/network.tsv"
        command([*GENERATE.split(), path], standalone_mode=False)
        analysis = ht.analyze(path, rng=1)
    exponent = analysis.exponent
    parts = {
        "output": f"```text\n{analysis}\n```",
        "sentence": f"> Degrees from {exponent.xmin:.0f} to {exponent.xmax:.0f} followed a power"
        f" law with exponent {conclusion.exponent_text(exponent)}.",
    }
    for page in (root / name for name in PAGES):
        text = page.read_text(encoding="utf-8")
        text = MARKED.sub(lambda m: f"<!-- {m[1]} -->\n{parts[m[1]]}\n<!-- /{m[1]} -->", text)
        write_atomically(page, text.encode())
    write_atomically(root / "docs" / "images" / "analysis.png", figure(analysis))


if __name__ == "__main__":
    main()
