"""Any study's page in the terminal and the notebook, and its methods paragraph."""

from collections.abc import Iterator
from functools import partial

from rich.console import Group, RenderableType

from hubtail.present.citation import MethodsSection, with_references
from hubtail.present.html.pages import render
from hubtail.present.studies.page import Page
from hubtail.present.text.terminal import drawn_table, grid, input_section, literal, section
from hubtail.results import presenter
from hubtail.studies.study import Study


def page_of(result: Study) -> Page:
    return presenter(result._view).page(result)


def for_terminal(result: Study) -> RenderableType:
    return Group(*_parts(page_of(result)))


def _parts(page: Page) -> Iterator[RenderableType]:
    yield section(page.headline, *map(literal, page.lines))
    for part in page.sections:
        body: list[RenderableType] = [literal(text) for text in part.text]
        if part.facts:
            body.append(grid(part.facts))
        if part.report_only:
            continue
        if part.table:
            yield drawn_table(part.table._replace(title=part.title), *body)
        elif body:
            yield section(part.title, *body)
    for name, understood in page.inputs.items():
        yield input_section(understood, name)


def for_notebook(result: Study) -> str:
    return render("study_notebook.html.j2", page=page_of(result))


def methods_section(result: Study) -> MethodsSection:
    return with_references(partial(presenter(result._view).sentences, result))


def methods_paragraph(result: Study) -> str:
    return str(methods_section(result))
