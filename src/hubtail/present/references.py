"""The works that a methods paragraph may cite."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hubtail.present import prose
from hubtail.version import __version__


class Reference(NamedTuple):
    """An article in a journal."""

    authors: str
    """As in "Broido, A. D.; Clauset, A."."""
    year: int
    title: str
    journal: str
    volume: int
    pages: str
    doi: str

    @property
    def short(self) -> str:
        """As a sentence cites it."""
        names = self._surnames
        return f"{prose.listed(names) if len(names) < 3 else f'{names[0]} et al.'} {self.year}"

    @property
    def full(self) -> str:
        *others, last = self.authors.split("; ")
        authors = f"{', '.join(others)} and {last}" if others else last
        title = self.title if self.title.endswith("?") else f"{self.title}."
        return (
            f"{authors} ({self.year}). {title} {self.journal} {self.volume}, {self.pages}. "
            f"https://doi.org/{self.doi}"
        )

    @property
    def bibtex(self) -> str:
        key = re.sub("[^a-z]", "", self._surnames[0].lower())
        return _entry(
            f"article{{{key}{self.year}",
            author=self.authors.replace("; ", " and "),
            title=f"{{{self.title}}}",
            journal=self.journal,
            volume=self.volume,
            pages=self.pages.replace("–", "--"),
            year=self.year,
            doi=self.doi,
        )

    @property
    def _surnames(self) -> list[str]:
        return [author.partition(",")[0] for author in self.authors.split("; ")]


def _entry(opening: str, **fields: object) -> str:
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{opening},\n{lines}}}"


Cite: TypeAlias = Callable[[Reference], str]
"""Adds a work to the paragraph's references, and returns the brackets that cite it."""

HUBTAIL = f"The hubtail developers. hubtail, version {__version__}. Computer software."
HUBTAIL_BIBTEX = _entry(
    "misc{hubtail",
    author="{The hubtail developers}",
    title="{hubtail}",
    note=f"Computer software, version {__version__}",
)

ARTICO = Reference(
    "Artico, I.; Smolyarenko, I.; Vinciotti, V.; Wit, E. C.",
    2020,
    "How rare are power-law networks really?",
    "Proceedings of the Royal Society A",
    476,
    "20190742",
    "10.1098/rspa.2019.0742",
)
BROIDO = Reference(
    "Broido, A. D.; Clauset, A.",
    2019,
    "Scale-free networks are rare",
    "Nature Communications",
    10,
    "1017",
    "10.1038/s41467-019-08746-5",
)
CLAUSET = Reference(
    "Clauset, A.; Shalizi, C. R.; Newman, M. E. J.",
    2009,
    "Power-law distributions in empirical data",
    "SIAM Review",
    51,
    "661–703",
    "10.1137/070710111",
)
VOITALOV = Reference(
    "Voitalov, I.; van der Hoorn, P.; van der Hofstad, R.; Krioukov, D.",
    2019,
    "Scale-free networks well done",
    "Physical Review Research",
    1,
    "033034",
    "10.1103/PhysRevResearch.1.033034",
)
VIRKAR = Reference(
    "Virkar, Y.; Clauset, A.",
    2014,
    "Power-law distributions in binned empirical data",
    "Annals of Applied Statistics",
    8,
    "89–119",
    "10.1214/13-AOAS710",
)
