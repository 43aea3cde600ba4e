"""Any study's page as a report."""

import os
from pathlib import PurePath

from hubtail.present import facts, style
from hubtail.present.html.pages import write_page
from hubtail.present.plots import plot
from hubtail.present.studies.frame import methods_section, page_of
from hubtail.present.studies.page import Figure
from hubtail.studies.study import Study


def write_report(result: Study, path: str | os.PathLike[str]) -> None:
    def image(wanted: Figure) -> style.Image:
        figure = style.new_figure()
        plot(result, figure.add_subplot(), kind=wanted.kind, **wanted.options)
        return style.embed(figure)

    with style.journal_style():
        write_page(
            path,
            "study.html.j2",
            result=result,
            page=page_of(result),
            cited=methods_section(result),
            image=image,
            facts=facts,
            without_folders=lambda file: PurePath(file).name,
        )
