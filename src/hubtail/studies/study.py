"""What the results of all studies share."""

import os
from dataclasses import dataclass, field
from typing import Any, ClassVar

from hubtail.analysis.inputs import Input
from hubtail.analysis.provenance import versions
from hubtail.files import refuse_to_replace
from hubtail.results import Result, presenter


@dataclass(frozen=True, slots=True, kw_only=True)
class StudyProvenance:
    """What it takes to repeat a study. None draws random numbers, so there is no seed."""

    options: dict[str, Any]
    """Every option that can change the result, with those of reading under "reading"."""
    input_sha256: str
    versions: dict[str, str] = field(default_factory=versions)


class Study(Result):
    """A study's result, which can be printed, cited and sent to a colleague."""

    __slots__ = ()
    _view: ClassVar[str]
    """The module of ``hubtail.present`` with ``page(result)`` and ``sentences(result, cite)``."""
    provenance: StudyProvenance

    def _inputs(self) -> list[Input | None]:
        return [getattr(self, "input", None)]

    def __str__(self) -> str:
        return presenter("text.terminal").uncoloured(self)

    def __rich__(self) -> Any:
        return presenter("studies.frame").for_terminal(self)

    def _repr_html_(self) -> str:
        return presenter("studies.frame").for_notebook(self)

    def methods_paragraph(self) -> str:
        """A paragraph for a paper's methods section, with its references."""
        return presenter("studies.frame").methods_paragraph(self)

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page, which needs no other file and no network."""
        refuse_to_replace(path, inputs=[read.path for read in self._inputs() if read])
        presenter("studies.report").write_report(self, path)
