import csv
import io
import re
from importlib.resources import files
from itertools import combinations

import pytest
from playwright.sync_api import expect

from e2cnn_hf.graph.folder import GraphFolder
from e2cnn_hf.graph.linking.ties import REASONS
from e2cnn_hf.graph.questions.answers import Answer, AnswerRow
from e2cnn_hf.graph.questions.company import SECTIONS, Section
from e2cnn_hf.graph.questions.identities import node_called
from e2cnn_hf.graph.questions.stated import Stated
from e2cnn_hf.graph.store.saved_reports import Stamp, keep_finished
from e2cnn_hf.graph.viewer import write_viewer
from e2cnn_hf.graph.views.selection import Selection
from e2cnn_hf.reports.extraction import ReportFacts
from e2cnn_hf.reports.facts import Attributes, Evidence, Fact, Named, Outcome, Status
from e2cnn_hf.reports.issuer import Issuer

PINE, CRANE, HERON = "青松电子股份有限公司", "白鹤能源股份有限公司", "苍鹭物流股份有限公司"
GROUP, FUND, AUDITOR = "远山投资集团有限公司", "香港中央结算有限公司", "明镜会计师事务所（特殊普通合伙）"
CODES = {PINE: "000101", CRANE: "600202", HERON: "600303"}
SUBSIDIARIES = [f"青松第{number}号设备有限公司" for number in range(1, 321)]
MARKUP, FORMULA = '</script><img src=x onerror="alert(1)">{{ script }}', "=SUM(1,2)芯片"
TYPES = {"林若溪": "人员", "周明远": "人员", "光刻胶": "产品", MARKUP: "产品", FORMULA: "产品"}
PINES_PAGE = "party/stock:000101"


def fact(subject, predicate, object_, source, sentence=None, page=12, **attributes):
    return subject, predicate, object_, source, sentence or f"{subject}{predicate}{object_}。", page, attributes


def report(issuer, year, stated, *outcomes):
    def named(name, sentence):
        start = sentence.find(name)
        return Named(name, TYPES.get(name, "公司企业"), *((start, start + len(name)) if start >= 0 else ()))

    document = f"{issuer[:4]}{year}.pdf"
    facts = [
        Fact(
            *(named(subject, sentence), predicate, named(object_, sentence), 0.9, year),
            *(Evidence(document, page, number, sentence), source, Attributes(**attributes)),
        )
        for number, (subject, predicate, object_, source, sentence, page, attributes) in enumerate(stated)
    ]
    read = [Outcome(part, Status.READ, 1, 12) for part in sorted({each.source for each in facts} - {"model"})]
    return document, ReportFacts(Issuer(issuer, [issuer[:4]], CODES[issuer]), year, {}, [], facts, [*read, *outcomes])


def reports():
    earlier = [
        fact(CRANE, "投资", PINE, "shareholders", stake=30.0),
        fact("周明远", "任职于", PINE, "officers", post="董事长"),
    ]
    later = [
        fact(GROUP, "控制", PINE, "controller", page=41),
        fact(CRANE, "投资", PINE, "shareholders", f"𠮷：{CRANE}持有{PINE}51%", page=40, stake=51.0),
        fact(FUND, "投资", PINE, "shareholders", stake=2.0),
        fact("林若溪", "任职于", PINE, "officers", post="董事长", age=50),
        fact(AUDITOR, "审计", PINE, "auditor"),
        *(fact(PINE, "拥有", product, "model") for product in ("光刻胶", MARKUP, FORMULA)),
        *(fact(PINE, "拥有", name, "subsidiaries", stake=100.0) for name in SUBSIDIARIES),
    ]
    cranes = [
        fact(GROUP, "控制", CRANE, "controller"),
        fact(GROUP, "投资", CRANE, "shareholders", page=33, stake=60.0),
        *(fact(f"云杉{number}号投资有限公司", "投资", CRANE, "shareholders", stake=5.0) for number in range(4)),
        fact(FUND, "投资", CRANE, "shareholders", stake=1.0),
        fact("林若溪", "任职于", CRANE, "officers", post="董事", age=50),
        fact(AUDITOR, "审计", CRANE, "auditor"),
    ]
    herons = [
        fact(GROUP, "投资", HERON, "shareholders", stake=9.0),
        fact("周明远", "任职于", HERON, "officers", post="监事"),
        fact(AUDITOR, "审计", HERON, "auditor"),
    ]
    return [
        report(PINE, 2019, earlier, Outcome("controller", Status.NOT_APPLICABLE, 0, 38, "公司无实际控制人。")),
        report(PINE, 2020, later, Outcome("guarantees", Status.UNREADABLE, 0, 90, "its rows could not be read")),
        report(CRANE, 2020, cranes),
        report(HERON, 2020, herons),
    ]


def viewer_of(path, *batches):
    for batch in batches:
        folder = GraphFolder.to_change(path)
        for document, facts in batch:
            keep_finished(folder.store, Stamp(document, content=document, origin=document), facts)
        with folder.changing() as members:
            members.add([], only_these=False)
        folder.close()
    return path / "index.html"


def open_at(page, file, address=""):
    page.goto(f"{file.as_uri()}#/{address}")
    page.wait_for_selector("#view [data-page]")


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    return viewer_of(tmp_path_factory.mktemp("graph"), reports())


@pytest.fixture
def visit(page, viewer):
    """Loads the file afresh at an address."""

    def load(address="", file=viewer):
        page.goto("about:blank")
        open_at(page, file, address)

    yield load
    assert page.faults == []


@pytest.fixture
def chinese_page(browser):
    page = browser.new_page(locale="zh-CN")
    yield page
    page.close()


def section(page, name):
    return page.locator(f"[data-section={name}]")


def rows(page, name):
    return section(page, name).locator("tbody tr")


def exported(page, name):
    with page.expect_download() as download:
        section(page, name).get_by_role("button", name="Export CSV").click()
    return download.value.path().read_bytes()


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def frames(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def box(page, name):
    return page.locator(".box").filter(has=page.locator("title", has_text=name))


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_it_opens_on_the_companies_and_their_reports(page, visit):
    visit()
    expect(rows(page, "companies")).to_have_count(3)
    expect(rows(page, "reports")).to_have_count(4)
    expect(rows(page, "companies").first.locator("td")).to_have_text([PINE, "000101", "2019, 2020", GROUP, "1"])


def test_a_profile_has_its_years_and_says_what_is_absent_or_unread(page, visit):
    visit(PINES_PAGE)
    expect(rows(page, "control")).to_contain_text([GROUP])
    expect(page.locator(".warning")).to_contain_text("Unreadable: guarantees")
    page.get_by_role("link", name="2019").click()
    expect(rows(page, "control")).to_contain_text(["No actual controller"])
    expect(page.locator(".warning")).to_have_count(0)
    rows(page, "control").get_by_role("link", name="p. 38").click()
    expect(page.locator("#evidence blockquote")).to_have_text("公司无实际控制人。")


def test_changes_cite_both_reports(page, visit):
    visit(f"{PINES_PAGE}?tab=changes")
    changed = rows(page, "changes2020").filter(has_text=CRANE)
    expect(changed.locator("td")).to_contain_text(["shareholders", "changed", CRANE, "30%", "51%"])
    changed.locator(".cite").click()
    expect(page.locator("#evidence figcaption")).to_contain_text(["青松电子2020.pdf", "青松电子2019.pdf"])


def test_the_ownership_chart_has_chains_above_and_subsidiaries_below(page, visit):
    visit(f"{PINES_PAGE}?tab=ownership")
    downward = [box(page, GROUP).first, box(page, GROUP).last, *(box(page, x) for x in (CRANE, PINE, SUBSIDIARIES[0]))]
    tops = [each.bounding_box()["y"] for each in downward]
    assert tops == sorted(set(tops))
    expect(box(page, "云杉")).to_have_count(2)
    page.get_by_role("link", name="Show 3 more owners").click()
    expect(box(page, "云杉")).to_have_count(4)
    page.get_by_role("link", name="60.00%").click()
    expect(page.locator("#evidence figcaption")).to_contain_text("白鹤能源2020.pdf · p. 33")


def test_evidence_marks_both_names_and_there_is_a_way_back(page, visit):
    visit(PINES_PAGE)
    rows(page, "shareholders").get_by_role("link", name="p. 40").click()
    expect(page.locator("#evidence mark")).to_have_text([CRANE, PINE])
    page.locator("#evidence").get_by_role("link", name=CRANE).click()
    expect(page.locator("h1")).to_have_text(CRANE)
    page.get_by_role("link", name=f"← {PINE}").click()
    expect(page.locator("#evidence mark")).to_have_text([CRANE, PINE])


def test_a_person_has_a_page_with_namesakes_and_doubtful_merges(page, visit):
    visit(PINES_PAGE)
    rows(page, "officers").get_by_role("link", name="林若溪").click()
    expect(rows(page, "facts")).to_contain_text([CRANE, PINE])
    expect(page.locator(".warning")).to_contain_text("only by name and year of birth")
    visit(f"{PINES_PAGE}?year=2019")
    rows(page, "officers").get_by_role("link", name="周明远").click()
    expect(rows(page, "facts")).to_contain_text([PINE])
    expect(rows(page, "possible_matches")).to_contain_text([HERON])


@pytest.mark.parametrize(
    ("address", "name"),
    [(PINES_PAGE, "subsidiaries"), ("facts?text=号设备", "facts"), ("search?q=号设备", "matches")],
)
def test_a_long_list_says_how_long_it_is_and_gives_all(page, visit, address, name):
    visit(address)
    expect(section(page, name)).to_contain_text(f"{rows(page, name).count()} of 320 shown")
    assert len(records(exported(page, name))) == 320
    section(page, name).get_by_role("link", name="Show all 320").click()
    expect(rows(page, name)).to_have_count(320)


def test_the_neighbourhood_gives_all_of_a_long_group(page, visit):
    visit(f"{PINES_PAGE}?tab=neighbourhood&source=table")
    page.get_by_role("link", name="Show 314 more").click()
    expect(box(page, "号设备")).to_have_count(320)


def test_search_finds_by_code_and_short_name_whatever_the_width(page, visit):
    visit()
    for typed in ("６００２０２", "白鹤能源"):
        page.get_by_role("searchbox").fill(typed)
        expect(rows(page, "matches")).to_contain_text([CRANE])
    page.go_back()
    expect(rows(page, "companies")).to_have_count(3)


def test_back_and_forward_show_the_filters_that_are_applied(page, visit):
    visit(f"{PINES_PAGE}?tab=facts")
    page.get_by_label("Source").select_option(label="prose")
    rows(page, "facts").get_by_role("link", name="光刻胶").click()
    steps = [(page.go_back, "model", 3), (page.go_back, "", 100), (page.go_forward, "model", 3)]
    for step, source, count in steps:
        step()
        expect(page.get_by_label("Source")).to_have_value(source)
        expect(rows(page, "facts")).to_have_count(count)


def test_back_returns_to_the_row_that_was_left(page, visit):
    visit(f"{PINES_PAGE}?rows.subsidiaries=all")
    link = page.get_by_role("link", name=SUBSIDIARIES[200])
    link.click()
    page.go_back()
    expect(link).to_be_in_viewport()
    expect(link).to_be_focused()


def test_an_address_opens_the_same_view_in_another_language(page, visit, chinese_page):
    visit(PINES_PAGE)
    page.get_by_role("link", name="2019").click()
    rows(page, "control").locator(".cite").click()
    chinese_page.goto(page.url)
    expect(chinese_page.locator(".years [aria-current]")).to_have_text("2019")
    expect(chinese_page.locator("#evidence blockquote")).to_have_text("公司无实际控制人。")


def test_an_address_outlives_the_adding_of_reports(page, visit, tmp_path):
    visit(f"party/company:{CRANE}?tab=facts&predicate=投资", viewer_of(tmp_path, reports()[1:2]))
    page.get_by_role("link", name="p. 40").click()
    visit(page.url.partition("#/")[2])
    expect(page.get_by_label("Predicate")).to_have_value("投资")
    expect(page.locator("#evidence mark")).to_have_text([CRANE, PINE])


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("party/company:%E4%B8", "Not in this graph"),
        ("constructor", "Not in this graph"),
        (f"{PINES_PAGE}?year=1999", "no report of 1999"),
        (f"{PINES_PAGE}?evidence=control.gone", "no such evidence"),
    ],
)
def test_an_address_that_names_nothing_says_so(page, visit, address, words):
    visit(address)
    expect(page.locator("body")).to_contain_text(words, use_inner_text=True)


@pytest.mark.parametrize(
    ("label", "choice", "count"),
    [("Type", "人员 person", 2), ("Predicate", "审计 audits", 1), ("Source", "prose", 3), ("Year", "2019", 2)],
)
def test_facts_are_filtered(page, visit, label, choice, count):
    visit(f"{PINES_PAGE}?tab=facts")
    page.get_by_label(label).select_option(label=choice)
    expect(rows(page, "facts")).to_have_count(count)


def test_a_table_sorts_by_number(page, visit):
    visit("party/stock:600202")
    for first in (GROUP, FUND):
        section(page, "shareholders").get_by_role("link", name="Stake").click()
        expect(rows(page, "shareholders").first).to_contain_text(first)


def test_an_export_is_fit_for_a_spreadsheet(page, visit):
    visit(PINES_PAGE)
    content = exported(page, "products")
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row["Name"] for row in records(content)] == ["光刻胶", MARKUP, f"'{FORMULA}"]
    holder = records(exported(page, "shareholders"))[0]
    assert (holder["Stake (%)"], holder["Document"], holder["Page"]) == ("51", "青松电子2020.pdf", "40")
    visit()
    assert [row["Stock code"] for row in records(exported(page, "companies"))] == ['="000101"', "600202", "600303"]


def test_a_table_is_copied(page, visit):
    visit()
    section(page, "companies").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied 3 rows")
    page.evaluate(
        """() => addEventListener("paste", (event) => {
            window.pasted = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
            event.preventDefault();
        })"""
    )
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    text, markup = page.evaluate("pasted")
    assert text.splitlines()[1].split("\t")[:2] == [PINE, "000101"]
    assert re.search("mso-number-format[^>]+>000101<", markup)


def test_the_keyboard_alone_finds_a_company_and_follows_a_fact(page, visit):
    def tab_to(target):
        for _ in range(60):
            if target.evaluate("each => each === document.activeElement"):
                break
            page.keyboard.press("Tab")
        expect(target).to_be_focused()
        page.keyboard.press("Enter")

    visit()
    page.keyboard.type("/000101\n\n")
    tab_to(page.get_by_role("link", name="Ownership chart"))
    stake = page.get_by_role("link", name="51.00%")
    tab_to(stake)
    expect(page.locator("#evidence")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#evidence")).to_be_hidden()
    tab_to(stake)
    tab_to(page.locator("#evidence").get_by_role("link", name=CRANE))
    expect(page.locator("h1")).to_have_text(CRANE)


def test_typing_in_a_filter_keeps_the_caret(page, visit):
    visit("facts")
    page.get_by_label("Contains").press_sequentially("320")
    expect(rows(page, "facts")).to_contain_text([SUBSIDIARIES[-1]])


def test_the_whole_graph_has_only_what_links_companies(page, visit):
    visit("links")
    names = page.locator(".box title")
    assert set(names.all_text_contents()) == {PINE, CRANE, HERON, GROUP, AUDITOR, "林若溪"}
    page.get_by_label("Nominees and funds").check()
    assert FUND in names.all_text_contents()


def test_a_click_in_the_whole_graph_hits_the_line_under_it(page, visit):
    visit("links?hide=none")
    lines = page.locator(".link")
    assert lines.count() == 11
    for line in lines.all():
        point = line.locator("path").evaluate(
            """path => {
                const {x, y} = path.getPointAtLength(path.getTotalLength() - 12).matrixTransform(path.getScreenCTM());
                return [x, y];
            }"""
        )
        page.mouse.click(*point)
        subject, *_, object_ = line.text_content().split()
        expect(page.locator("#evidence .claim a")).to_have_text([subject, object_])
        page.keyboard.press("Escape")
        page.evaluate("scrollTo(0, 0)")


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(
    "address", ["links?hide=none", f"{PINES_PAGE}?tab=ownership&chains=all", f"{PINES_PAGE}?tab=neighbourhood"]
)
def test_labels_stay_in_their_boxes_and_boxes_never_meet(page, visit, address, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(address)
    boxes = frames(page, ".chart rect")
    assert len(boxes) > 6
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    # A group is as wide as its rectangle only if its text does not stick out.
    widths = [each["width"] for each in frames(page, ".chart :is(.box, .tag)")]
    assert widths == pytest.approx([each["width"] for each in boxes], abs=0.5)
    assert all(0 <= each["left"] < each["right"] <= width for each in boxes)


@pytest.mark.parametrize("address", ["", PINES_PAGE, f"{PINES_PAGE}?tab=changes", "facts", "links"])
def test_a_narrow_screen_does_not_scroll_sideways(page, visit, address):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(address)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_chinese_browser_gets_no_english(chinese_page, viewer):
    tabs = [f"party/stock:600202?tab={tab}" for tab in ("profile", "ownership", "neighbourhood", "facts", "reports")]
    for address in ["", "links", "search?q=林", f"{PINES_PAGE}?tab=changes", f"{PINES_PAGE}?year=2019", *tabs]:
        open_at(chinese_page, viewer, address)
        for link in chinese_page.locator(".cite").all()[:1]:
            link.click()
        text = " ".join(chinese_page.locator("#view, #evidence").all_text_contents())
        assert set(re.findall("[A-Za-z]+", text)) <= {"CSV", "pdf", "Esc"}, address


def test_every_section_status_and_reason_has_its_chinese(page):
    script = files("e2cnn_hf.graph.viewer").joinpath("chinese.js").read_text("utf-8")
    words = page.evaluate(f"() => {{ {script} return CHINESE; }}")
    assert set(SECTIONS) <= set(words["sections"])
    assert {*Status, *REASONS.values()} <= set(words["terms"])


def test_a_section_without_a_translation_keeps_its_english(chinese_page, tmp_path, monkeypatch):
    answer = Answer("lenders", "Lenders", ("name", "credit_line"), [AnswerRow({"name": "某银行", "credit_line": 5})])
    monkeypatch.setitem(SECTIONS, "lenders", Section(lambda profile: answer))
    open_at(chinese_page, viewer_of(tmp_path, reports()[:1]), PINES_PAGE)
    expect(section(chinese_page, "lenders").locator("h2, th")).to_contain_text(["Lenders", "名称", "Credit line"])


def test_names_and_sentences_stay_text(page, visit):
    visit(PINES_PAGE)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    page.locator(".cite").click()
    expect(page.locator("#evidence mark")).to_have_text([PINE, MARKUP])
    page.get_by_role("link", name="Neighbourhood").click()
    expect(page.locator(".centre title")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_an_extract_quotes_rows_whose_facts_it_lacks(page, visit, viewer, tmp_path):
    folder = GraphFolder.to_ask(viewer.parent)
    write_viewer(Selection(folder.store, [node_called(Stated(folder.store), PINE).number]), tmp_path / "index.html")
    folder.close()
    visit(PINES_PAGE, tmp_path / "index.html")
    owner = rows(page, "owners").filter(has_text="云杉0号")
    expect(owner.get_by_role("link", name="云杉0号")).to_have_count(0)
    rows(page, "owners").filter(has_text=GROUP).get_by_role("link", name="p. 33").click()
    expect(page.locator("#evidence blockquote")).to_contain_text([f"{GROUP}投资{CRANE}", f"{CRANE}持有{PINE}"])


def test_the_order_of_adding_reports_does_not_change_the_file(viewer, tmp_path):
    backwards = viewer_of(tmp_path, *([each] for each in reversed(reports())))
    assert backwards.read_bytes() == viewer.read_bytes()


def test_a_graph_whose_report_has_no_fact_or_year_still_opens(page, visit, tmp_path):
    visit(file=viewer_of(tmp_path, [report(PINE, None, [])]))
    rows(page, "companies").get_by_role("link", name=PINE).click()
    for tab, words in [("Ownership chart", "No holding was read"), ("Neighbourhood", "Nothing matches")]:
        page.get_by_role("link", name=tab).click()
        expect(page.locator("#view")).to_contain_text(words)
    page.get_by_role("link", name="Links between companies").click()
    expect(page.locator("#view")).to_contain_text("No party is named by two companies")
