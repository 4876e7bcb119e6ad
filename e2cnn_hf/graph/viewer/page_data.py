"""All that the viewer shows. The questions work it out, and the page's scripts only lay it out."""

from itertools import pairwise

from ...reports import facts
from ...text.glosses import GLOSSES
from ..linking.strengths import STRENGTHS, Strength
from ..questions.answers import EVIDENCE, heading_of
from ..questions.company import default_year
from ..questions.comparison import compared_years
from ..questions.identities import caution_about, namesakes
from ..questions.overview import parts_of, reports_of
from ..questions.stated import Node
from ..views.selection import Selection
from .ownership_chart import ownership_chart
from .packing import Packer


def page_data(selection: Selection) -> dict[str, object]:
    packer, stated, subjects = Packer(selection), selection.stated, selection.subjects
    others = {node: merges for node, merges in selection.merges.items() if node not in subjects}
    answers = {
        "reports": packer.answer(reports_of(stated, subjects)),
        "subjects": [_subject(selection, node, packer) for node in subjects],
        "links": packer.answer(selection.shared_parties),
        "merges": [[packer.node(node), packer.answer(merges)] for node, merges in others.items()],
        "cautions": [[packer.node(node), text] for node in selection.merges if (text := caution_about(stated, node))],
        "namesakes": [list(map(packer.node, group)) for group in _namesakes(selection)],
    }
    predicates = {fact["predicate"] for fact in selection.facts.values()}
    vocabulary = {
        "headings": {column: heading_of(column) for column in (*packer.columns, *facts.ATTRIBUTES, *EVIDENCE)},
        "glosses": GLOSSES,
        "strengths": [strength.label for strength in Strength],
        "predicates": sorted(predicates, key=lambda each: (STRENGTHS.get(each, Strength.DEALS), each)),
        "attributes": facts.ATTRIBUTES,
        "evidence": EVIDENCE,
    }
    return {"isPartial": selection.chosen is not None} | answers | vocabulary | packer.shared()


def _subject(selection: Selection, node: Node, packer: Packer) -> dict[str, object]:
    stated = selection.stated
    profiles = [
        {
            "year": profile.year,
            "sections": [packer.answer(answer) for answer in profile.answers() if answer.rows],
            "ownership": packer.answer(ownership_chart(stated, profile)),
        }
        for profile in selection.profiles
        if profile.node == node
    ]
    changes = [packer.answer(answer) for each, answer in selection.changes if each == node]
    return {
        "node": packer.node(node),
        "year": default_year(stated.filings(node)),
        "profiles": profiles,
        "changes": list(zip(pairwise(compared_years(stated, node)), changes, strict=True)),
        "parts": packer.answer(parts_of(stated, [node])),
    }


def _namesakes(selection: Selection) -> list[list[Node]]:
    """The groups of people who share a name and are not merged."""
    stated, network = selection.stated, selection.network
    groups: list[list[Node]] = []
    grouped: set[Node] = set()
    for node in selection.nodes:
        if node.is_person and node not in grouped:
            groups.append([node, *(other for other in namesakes(stated, node) if other.id in network)])
            grouped.update(groups[-1])
    return [group for group in groups if len(group) > 1]
