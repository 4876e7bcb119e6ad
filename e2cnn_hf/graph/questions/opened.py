"""A graph folder, opened for questions."""

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ...files import require_new_folder
from ..folder import GraphFolder
from ..store.database import errors_explained
from ..views.replacing import views_replaced
from ..views.writers import view_names, write_views
from .answers import Answer
from .company import Profile
from .comparison import changes_of
from .identities import node_called
from .overview import parts_of, reports_of
from .paths import links_between
from .shared_parties import MOST_PARTIES, shared_parties
from .stated import Stated

if TYPE_CHECKING:
    import networkx as nx
    import pandas

logger = logging.getLogger(__name__)


def open_graph(folder: str | os.PathLike[str]) -> "Graph":
    """The graph that `build_graph` or `e2cnn-hf graph` wrote to `folder`, with its corrections as they are now."""
    with errors_explained(Path(folder)):
        return Graph(GraphFolder.to_ask(Path(folder)))


class Graph:
    """A party may be called by any of its names or its stock code. A name that fits none, or several, raises an
    `UnknownNameError`, which is a ValueError with `suggestions`."""

    def __init__(self, folder: GraphFolder) -> None:
        self.folder, self._store = folder.path, folder.store
        for problem in self._store.setting("problems", []):
            logger.warning("%s", problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def __repr__(self) -> str:
        return f"<Graph of {self._store.value('SELECT count(*) FROM reports WHERE issuer'):,} reports in {self.folder}>"

    @property
    def reports(self) -> "pandas.DataFrame":
        stated = Stated(self._store)
        return reports_of(stated, stated.issuers()).to_dataframe()

    @property
    def parts(self) -> "pandas.DataFrame":
        """For each report and standard table, whether it was read."""
        stated = Stated(self._store)
        return parts_of(stated, stated.issuers()).to_dataframe()

    def company(self, name: str, year: int | None = None) -> Profile:
        """The profile of a company or a person."""
        stated = Stated(self._store)
        return Profile(stated, node_called(stated, str(name)), year)

    def links(self, a: str | None = None, b: str | None = None, limit: int | None = MOST_PARTIES) -> "pandas.DataFrame":
        """The steps of the paths between two, strongest first. Without them, up to `limit` shared parties."""
        return self.links_answer(a, b, limit).to_dataframe()

    def links_answer(self, a: str | None, b: str | None, limit: int | None) -> Answer:
        stated = Stated(self._store)
        if a is None and b is None:
            return shared_parties(stated, limit)
        if a is None or b is None:
            raise ValueError("Name two parties for the paths between them, or none for the parties that issuers share.")
        return links_between(stated, node_called(stated, str(a)), node_called(stated, str(b)))

    def changes(self, name: str, years: Sequence[int] | None = None) -> "pandas.DataFrame":
        """Between the reports of two `years`, by default the latest."""
        return self.changes_answer(name, years).to_dataframe()

    def changes_answer(self, name: str, years: Sequence[int] | None) -> Answer:
        stated = Stated(self._store)
        return changes_of(stated, node_called(stated, str(name)), years)

    def to_networkx(self, companies: str | Iterable[str] | None = None) -> "nx.MultiDiGraph":
        """A node has `name`, `type`, `aliases`, `stock_code` and `is_issuer`. An edge is keyed by its predicate, and
        has `predicate`, its best `score`, and `evidence`: the rows of `triples.jsonl` that state it."""
        from ..views.selection import Selection

        return Selection(self._store, self._chosen(companies)).network

    def export(
        self, output: str | os.PathLike[str], companies: str | Iterable[str] | None = None, turtle: bool = False
    ) -> None:
        """Writes the views to a new folder: of the `companies`' own reports, and of what others say about them."""
        chosen, output = self._chosen(companies), Path(output)
        require_new_folder(output)
        output.mkdir(parents=True, exist_ok=True)
        names = view_names(turtle)
        with views_replaced(output, [], names, lambda staging: write_views(self._store, staging, names, chosen)):
            pass

    def _chosen(self, companies: str | Iterable[str] | None) -> list[int] | None:
        if companies is None:
            return None
        names = [companies] if isinstance(companies, str) else companies
        return [node_called(Stated(self._store), str(name)).number for name in names]
