"""Links a store's names, after its reports or its corrections have changed."""

from ..corrections_file import CORRECTIONS_FILE, SAME, Corrections
from ..store.database import Store
from ..store.saved_reports import CORRECTIONS
from ..versions import LINKING
from .clusters import Clusters
from .corrections import Corrector
from .families import Issuers, key_names
from .nodes import assign_nodes, describe_nodes, save_clusters, watch_nodes
from .rules import follow_rules


def is_linked(store: Store, corrections: Corrections) -> bool:
    return store.setting("linked") == [LINKING, corrections.digest]


def link(store: Store, corrections: Corrections) -> None:
    """Within a transaction. A report may be removed only after `watch_nodes`."""
    watch_nodes(store)
    store.execute("DELETE FROM reports WHERE id = ?", (CORRECTIONS,))
    issuers = key_names(store)
    corrector = Corrector(store, corrections)
    clusters = _by_rules(store, issuers, corrector)
    if corrections.of(SAME):
        clusters = _by_rules(store, issuers, corrector, clusters)
    save_clusters(store, clusters)
    assign_nodes(store, issuers.keys)
    corrector.add_and_reject()
    assign_nodes(store, issuers.keys)
    describe_nodes(store)
    problems = [f"{CORRECTIONS_FILE}, line {line}: {why}." for line, why in sorted(corrector.problems.items())]
    store.set("problems", problems)
    store.set("linked", [LINKING, corrections.digest])


def _by_rules(store: Store, issuers: Issuers, corrector: Corrector, without_same: Clusters | None = None) -> Clusters:
    clusters = Clusters(issuers.listed)
    corrector.keep_apart(clusters)
    if without_same:
        corrector.join(clusters, without_same)
    follow_rules(store, issuers, clusters)
    return clusters
