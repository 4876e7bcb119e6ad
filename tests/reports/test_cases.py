"""Small files that look like real filings in some troublesome way, read from end to end."""

import json
from pathlib import Path

import pytest

from e2cnn_hf import read_report

CASES = Path(__file__).parent / "cases"
SENTENCES = CASES / "layouts" / "sentences.json"
SIMPLIFIED, TRADITIONAL = "远航科技股份有限公司", "遠航科技股份有限公司"
# The issuer, its code, the year, and how many sentences there are.
IDENTITIES = {
    "big5.txt": (TRADITIONAL, "609999", 2025, 3),
    "code_from_glossary.txt": ("远航锻造股份有限公司", None, None, 2),
    "fullwidth_digits.txt": (SIMPLIFIED, "609999", 2025, 3),
    "hk_disclaimer_issuer.txt": ("遠航控股有限公司", "9999", None, 2),
    "holder_as_issuer.txt": (SIMPLIFIED, None, None, 2),
    "hong_kong.txt": (TRADITIONAL, "9999", 2025, 3),
    "issuer_cut_at_xi.txt": ("远航医学系统（苏州）股份有限公司", None, 2025, 1),
    "markdown.md": (SIMPLIFIED, "609999", 2025, 1),
    "mineru.md": (SIMPLIFIED, "609999", 2025, 1),
    "name_after_conjunction.txt": (SIMPLIFIED, None, 2025, 1),
    "one_nul.txt": (SIMPLIFIED, "609999", 2025, 3),
    "spaced.txt": (SIMPLIFIED, "609999", 2025, 3),
    "text_boxes.docx": (SIMPLIFIED, "609999", 2025, 3),
    "traditional.txt": (TRADITIONAL, "609999", 2025, 3),
    "year_from_founding_date.txt": ("远航银行股份有限公司", None, 2025, 1),
}


@pytest.mark.parametrize("path", sorted(set((CASES / "layouts").iterdir()) - {SENTENCES}), ids=lambda path: path.name)
def test_every_layout_gives_the_same_report(path):
    report = read_report(path)
    assert [sentence.text for sentence in report.sentences] == json.loads(SENTENCES.read_text(encoding="utf-8"))
    assert (report.issuer.full_name, report.issuer.stock_code, report.year) == (SIMPLIFIED, "609999", 2025)


@pytest.mark.parametrize("name", sorted(path.name for path in (CASES / "identity").iterdir()))
def test_whose_report_it_is(name):
    report = read_report(CASES / "identity" / name)
    assert (report.issuer.full_name, report.issuer.stock_code, report.year, len(report.sentences)) == IDENTITIES[name]


@pytest.mark.parametrize(
    ("name", "glossary"),
    [
        ("name_after_conjunction.txt", {"洛重": "洛阳重型开关有限责任公司"}),
        ("holder_as_issuer.txt", {"公司": SIMPLIFIED, "远航科技": SIMPLIFIED}),
        ("hong_kong.txt", {"青松電子": "成都青松電子有限公司"}),
        ("mineru.md", {"青松电子": "成都青松电子有限公司", "蓝海封测": "无锡蓝海封装测试有限公司"}),
    ],
)
def test_short_names(name, glossary):
    assert read_report(CASES / "identity" / name).glossary == glossary
