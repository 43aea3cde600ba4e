"""Make the README's figure and terminal output from generated data.

Run it with: python docs/make_readme_assets.py
"""

import re
from pathlib import Path

import hubtail as ht
from hubtail.files import write_atomically
from hubtail.present import style

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = re.compile(r"^<!-- output -->$.*?^<!-- /output -->$", re.DOTALL | re.MULTILINE)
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
    readme = root / "README.md"
    text = readme.read_text(encoding="utf-8")
    if not OUTPUT.search(text):
        raise SystemExit(f"{readme} needs the lines <!-- output --> and <!-- /output -->.")
    analysis = ht.analyze(ht.generate.barabasi_albert(20_000, rng=1), rng=1)
    block = f"<!-- output -->\n```text\n{analysis}\n```\n<!-- /output -->"
    images = root / "docs" / "images"
    images.mkdir(parents=True, exist_ok=True)
    write_atomically(images / "analysis.png", figure(analysis))
    write_atomically(readme, OUTPUT.sub(lambda _: block, text).encode())


if __name__ == "__main__":
    main()
