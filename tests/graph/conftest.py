from contextlib import closing
from itertools import count

import pytest

from e2cnn_hf import open_graph
from e2cnn_hf.graph.folder import GraphFolder
from e2cnn_hf.graph.store.saved_reports import Stamp, keep_finished
from e2cnn_hf.reports.facts import Attributes, Evidence, Fact, Named, Outcome, Status
from e2cnn_hf.reports.issuer import Issuer
from e2cnn_hf.reports.report_facts import ReportFacts

PEOPLE = ("张伟", "李娜", "沈知远", "王瑀", "YU WANG", "YU WANG（王瑀）")
TERMS = {"开展": "业务", "位于": "地域"}


@pytest.fixture
def report_facts():
    """What a report would give if each of its sentences were `subject，predicate，object。`

    A fact may end with a dict of its `source`, its `score` and its attributes. Each source is a table read whole.
    """

    def make(
        *facts, name="远航科技", full_name=None, code="609999", year=2025, glossary=(), codes=(), parts=(), **rest
    ):
        stated = []
        for number, (subject, predicate, object_, *details) in enumerate(facts, 1):
            details = dict(*details)
            start, kind = len(f"😀{subject}，{predicate}，"), TERMS.get(predicate, "公司企业")
            own = Named(subject, "人员" if subject in PEOPLE else "公司企业", 1, 1 + len(subject))
            evidence = Evidence("", number, number, f"😀{subject}，{predicate}，{object_}。")
            score, source = details.pop("score", 0.9), details.pop("source", "model")
            other = Named(object_, kind, start, start + len(object_))
            stated.append(Fact(own, predicate, other, score, year, evidence, source, Attributes(**details)))
        outcomes = {fact.source: Outcome(fact.source, Status.READ, 1, 1) for fact in stated if fact.source != "model"}
        outcomes |= {each.part: each for each in parts}
        issuer = Issuer(full_name or (name and f"{name}股份有限公司"), [name] if name else [], code, name)
        return ReportFacts(issuer, year, dict(glossary), list(codes), stated, list(outcomes.values()), **rest)

    return make


@pytest.fixture
def add_reports():
    def add(folder, reports, turtle=False):
        with closing(GraphFolder.to_change(folder)) as graph:
            for document, report in reports.items():
                keep_finished(graph.store, Stamp(document, document, document.encode().hex()), report)
            with graph.changing(turtle) as members:
                members.add([], only_these=False)
        return folder

    return add


@pytest.fixture
def graph_of(add_reports, tmp_path, monkeypatch):
    """The opened graph of reports by document, with these rows of corrections, and without views."""
    monkeypatch.setattr("e2cnn_hf.graph.folder.VIEWS", {})
    numbers, opened = count(), []

    def make(reports, *corrections):
        folder = tmp_path / f"graph{next(numbers)}"
        folder.mkdir()
        (folder / "corrections.csv").write_text("\n".join(["action,subject,predicate,object", *corrections]), "utf-8")
        opened.append(open_graph(add_reports(folder, reports)))
        return opened[-1]

    yield make
    for graph in opened:
        graph.close()


@pytest.fixture
def edges():
    def named(graph):
        network = graph.to_networkx()
        names = dict(network.nodes(data="name"))
        return sorted((names[s], data["predicate"], names[o]) for s, o, data in network.edges(data=True))

    return named
