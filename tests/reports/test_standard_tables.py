"""The standard tables, in the layouts of each exchange and in each format."""

import random

import docx
import pytest
import typesetting

from e2cnn_hf import read_report
from e2cnn_hf.reports.tables import cell_values
from e2cnn_hf.reports.tables.declaration import ISSUER, Column, Gives, Part, Words
from e2cnn_hf.reports.tables.engine import read_parts

COVER = "远航科技股份有限公司2025年年度报告"
PARENT, QINGSONG, BAILU = "苏州远航控股集团有限公司", "成都青松电子有限公司", "白鹭汽车股份有限公司"
HOLDERS = [
    "股东名称|股东性质|持股比例|报告期末持股数量",
    f"{PARENT}|境内非国有法人|42.00%|168,000",
    "沈知远|境内自然人|6.00%|24,000",
]


def as_html(block):
    """A list is a table's rows. A cell that starts with 2^ spans two rows, and one with 2> two columns."""
    if isinstance(block, str):
        return f"<p>{block}</p>"
    spans = {"^": "rowspan", ">": "colspan"}

    def cell(text):
        return f"<td {spans[text[1]]}={text[0]}>{text[2:]}</td>" if text[1:2] in spans else f"<td>{text}</td>"

    return f"<table>{''.join('<tr>' + ''.join(map(cell, row.split('|'))) + '</tr>' for row in block)}</table>"


def reading_of(path, source):
    return next(each for each in read_parts(read_report(path), "a", "远航") if each.outcome.part == source)


@pytest.fixture
def read(tmp_path):
    def reading(source, *blocks, suffix=".html"):
        blocks = [
            COVER,
            "一、概况",
            f"{PARENT}（以下简称“远航控股”）位于苏州。",
            *blocks,
            "九、其他",
            "报告期内经营平稳。",
        ]
        path = tmp_path / f"a{suffix}"
        path.write_text("".join(map(as_html, blocks)) if suffix == ".html" else "\n".join(blocks), "utf-8")
        return reading_of(path, source)

    return reading


def stated(reading, *attributes):
    own = (fact for fact in reading.facts if fact.source != "subsidiary_details")
    return [
        (f"{f.subject.name} {f.predicate} {f.object.name}", *(getattr(f.attributes, name) for name in attributes))
        for f in own
    ]


def write_pdf(path, rows, border=typesetting.frame, is_landscape=False):
    table = typesetting.table(40, 100, [170, 110, 80, 110], [row.split("|") for row in rows], border)
    page = typesetting.lines(40, 80, ["一、前十名股东持股情况"]) + table
    turned = f"q 0 1 -1 0 {typesetting.HEIGHT} 0 cm {page} Q"
    path.write_bytes(
        typesetting.pdf(typesetting.lines(40, 80, [COVER, "报告期内经营平稳。"]), turned if is_landscape else page)
    )


def write_docx(path, rows):
    document = docx.Document()
    for text in (COVER, "一、前十名股东持股情况"):
        document.add_paragraph(text)
    for row, cells in zip(rows, document.add_table(len(rows), 4).rows, strict=True):
        for text, cell in zip(row.split("|"), cells.cells, strict=True):
            cell.text = text
    document.save(path)


def write_markdown(path, rows):
    lines = [f"|{row}|" for row in (rows[0], "-|-|-|-", *rows[1:])]
    path.write_text("\n".join([f"# {COVER}", "## 一、前十名股东持股情况", *lines]), "utf-8")


def write_text(path, rows):
    path.write_text("\n".join([COVER, "一、前十名股东持股情况", *(row.replace("|", " ") for row in rows)]), "gbk")


@pytest.mark.parametrize(
    ("name", "write", "page"),
    [
        ("ruled.pdf", write_pdf, 2),
        ("unruled.pdf", lambda path, rows: write_pdf(path, rows, border=typesetting.underline), 2),
        ("landscape.pdf", lambda path, rows: write_pdf(path, rows, is_landscape=True), 2),
        ("a.docx", write_docx, None),
        ("a.md", write_markdown, None),
        ("a.txt", write_text, None),
    ],
)
def test_every_format_gives_the_same_facts(tmp_path, name, write, page):
    write(tmp_path / name, HOLDERS)
    reading = reading_of(tmp_path / name, "shareholders")
    assert stated(reading, "stake") == [(f"{PARENT} 投资 远航", 42), ("沈知远 投资 远航", 6)]
    assert (reading.outcome.status, reading.outcome.rows, reading.outcome.page) == ("read", 2, page)
    person = reading.facts[1]
    assert (person.subject.type, person.evidence.page, person.source) == ("人员", page, "shareholders")
    assert person.evidence.sentence.startswith("股东名称：沈知远；股东性质：境内自然人；持股比例：6.00%")
    assert person.evidence.sentence[person.subject.start : person.subject.end] == "沈知远"


@pytest.mark.parametrize("seed", range(6))
def test_columns_are_found_by_their_headers_in_any_order(read, seed):
    columns = [
        *zip(*(row.split("|") for row in HOLDERS), strict=True),
        ("期初持股比例", "1.00%", "2.00%"),
        ("序号", "1", "2"),
    ]
    random.Random(seed).shuffle(columns)
    reading = read("shareholders", "二、前十名股东持股情况", ["|".join(row) for row in zip(*columns, strict=True)])
    assert stated(reading, "stake", "shares") == [(f"{PARENT} 投资 远航", 42, 168_000), ("沈知远 投资 远航", 6, 24_000)]


def test_the_holders_share_a_grid_with_other_tables_and_their_pledges_take_two_rows(read):
    rows = [
        "报告期末普通股股东总数|4>12,345",
        "5>持股5%以上的股东或前10名股东持股情况",
        "2^股东名称|2^持股比例|2^期末持股数量（万股）|2>质押或冻结情况",
        "股份状态|数量",
        f"2^#{PARENT}注1|2^42.00%|2^16,800|质押|6,000,000",
        "冻结|9,000,000",
        "第二名|1.00%|400||",
        "合计|43.00%|17,200||",
        "上述股东关联关系的说明|4>无",
        "5>前10名无限售条件股东持股情况",
        "股东名称|4>持有无限售条件股份数量",
        f"{BAILU}|4>30",
    ]
    reading = read("shareholders", "二、股东情况", rows)
    assert stated(reading, "stake", "shares", "pledged_shares", "share_status") == [
        (f"{PARENT} 投资 远航", 42, 168_000_000, 9_000_000, "质押、冻结")
    ]


@pytest.mark.parametrize(
    ("blocks", "status", "rows"),
    [
        ([], "not found", 0),
        (["二、前十名股东持股情况", "□适用 √不适用"], "not applicable", 0),
        (["二、前十名股东持股情况", HOLDERS[:1]], "not applicable", 0),
        (["二、前十名股东持股情况", "√适用 □不适用"], "unreadable", 0),
        (["二、前十名股东持股情况", HOLDERS[1:]], "unreadable", 0),
        (["二、前十名股东持股情况", [*HOLDERS, f"{BAILU}|其他|120%|1"]], "unreadable", 0),
        (["二、前十名股东持股情况", [*HOLDERS, f"{BAILU}|其他|-1%|1"]], "unreadable", 0),
        (["二、前十名股东持股情况", [*HOLDERS, f"{BAILU}|其他|53%|1"]], "unreadable", 0),
        (["二、前十名股东持股情况", [*HOLDERS, f"{BAILU}|其他|约一成|1"]], "partly read", 2),
        (["二、前十名股东持股情况", [*HOLDERS, "白鹭汽车股份有|其他|1%|1"]], "partly read", 2),
        (["二、前十名优先股股东持股情况", HOLDERS], "not found", 0),
        (["前十名普通股股东和前十名无限售条件普通股股东持股情况", HOLDERS], "read", 2),
    ],
)
def test_nothing_is_guessed_and_nothing_is_lost_in_silence(read, blocks, status, rows):
    reading = read("shareholders", *blocks)
    assert (reading.outcome.status, reading.outcome.rows, len(reading.facts)) == (status, rows, rows)


def test_a_table_goes_on_after_a_footnote_which_cut_a_name(read):
    first = [*HOLDERS, "白鹭汽车（杭|其他|2.00%|8,000"]
    rest = ["州）有限公司|||", f"{QINGSONG}|其他|1.00%|4,000"]
    reading = read(
        "shareholders", "二、前十名股东持股情况", first, "1 期末持股数量为两个账户合并计算，详见公司此前的公告。", rest
    )
    assert stated(reading, "stake")[2:] == [("白鹭汽车（杭州）有限公司 投资 远航", 2), (f"{QINGSONG} 投资 远航", 1)]


@pytest.mark.parametrize(
    ("source", "blocks", "expected"),
    [
        ("parent", ["二、控股股东情况", "1、法人", [f"名称|{PARENT}", "法定代表人|沈知远"]], [f"{PARENT} 拥有 远航"]),
        (
            "parent",
            ["二、控股股东情况", ["姓名|沈知远、顾清和夫妇", "国籍|中国"]],
            ["沈知远 控制 远航", "顾清和 控制 远航"],
        ),
        (
            "parent",
            [
                "2、公司控股股东情况",
                ["控股股东名称|法定代表人|成立日期", "远航控股|沈知远|1999年", "控股股东的股权情况|2>无"],
            ],
            ["远航控股 拥有 远航"],
        ),
        ("parent", ["二、控股股东情况", "沈知远目前直接持有公司48%的股份，为公司的控股股东。"], ["沈知远 控制 远航"]),
        ("parent", ["二、控股股东情况", f"公司原控股股东为{BAILU}。"], []),
        (
            "controller",
            [
                "3、公司实际控制人及其一致行动人",
                ["实际控制人姓名|与实际控制人关系|国籍", "沈知远|本人|中国", "顾清和|一致行动|中国"],
            ],
            ["沈知远 控制 远航"],
        ),
        (
            "controller",
            ["二、控股股东及实际控制人情况", "本行控股股东、实际控制人为远航控股。"],
            ["远航控股 控制 远航"],
        ),
        ("controller", ["二、控股股东及实际控制人情况", "1、法人", [f"名称|{PARENT}", "法定代表人|沈知远"]], []),
        (
            "controller",
            ["二、实际控制人情况", "因此认定公司实际控制人为沈知远和顾清和。"],
            ["沈知远 控制 远航", "顾清和 控制 远航"],
        ),
        (
            "auditor",
            [
                "二、其他相关资料",
                [
                    "公司聘请的会计师事务所（境外）|名称|罗兵会计师事务所",
                    "公司聘请的会计师事务所（境内）|名称|正衡会计师事务所",
                ],
            ],
            ["正衡会计师事务所 审计 远航"],
        ),
        (
            "auditor",
            ["二、审计师聘任情况", "本行聘任正衡会计师事务所（特殊普通合伙）为国内审计师。"],
            ["正衡会计师事务所（特殊普通合伙） 审计 远航"],
        ),
        (
            "profile",
            ["二、公司信息", ["注册地址的邮政编码|215000", "注册地址|江苏省苏州市远航路1号"]],
            ["远航 位于 苏州市"],
        ),
    ],
)
def test_forms_and_formulas(read, source, blocks, expected):
    assert [fact for (fact,) in stated(read(source, *blocks))] == expected


@pytest.mark.parametrize(
    "blocks",
    [
        ["二、实际控制人情况", "实际控制人性质：无实际控制人"],
        ["二、控股股东及实际控制人情况", "公司不存在控股股东及实际控制人。"],
        ["二、实际控制人情况", "3、公司不存在实际控制人情况的特别说明", "√适用 □不适用", "公司股权较为分散。"],
    ],
)
def test_that_there_is_no_controller_is_recorded_and_is_no_edge(read, blocks):
    reading = read("controller", *blocks)
    assert (reading.outcome.status, "实际控制人" in reading.outcome.note, reading.facts) == ("not applicable", True, [])


def test_subsidiaries_have_their_stakes_place_and_business(read):
    rows = [
        "2^子公司名称|2^注册地|2^业务性质|2>持股比例(%)|2^表决权比例",
        "直接|间接",
        "6>一、设立取得的子公司",
        f"9-1.{QINGSONG}（注2）|四川省成都市高新区1号|电子元器件分销|51|9.5|100",
        "Egret Europe GmbH|德国|-|—|100|100",
    ]
    minority = ["子公司名称|注册地|少数股东持股比例", f"{QINGSONG}|成都|39.5"]
    reading = read(
        "subsidiaries", "1、在子公司中的权益", "（1）企业集团的构成", rows, "（2）重要的非全资子公司", minority
    )
    assert stated(reading, "stake", "indirect_stake") == [
        (f"远航 拥有 {QINGSONG}", 51, 9.5),
        ("远航 拥有 Egret Europe GmbH", None, 100),
    ]
    details = [
        (fact.predicate, fact.object.name, fact.object.type)
        for fact in reading.facts
        if fact.source == "subsidiary_details"
    ]
    assert details == [("位于", "成都市", "地域"), ("开展", "电子元器件分销", "业务"), ("位于", "德国", "地域")]


def test_a_banks_table_has_two_years_and_no_label_over_its_names(read):
    rows = ["|2024年持股比例|2025年持股比例|注册地", f"{BAILU}|20|25|杭州"]
    assert stated(read("associates", "二、重要的合营企业或联营企业", rows), "stake") == [(f"远航 投资 {BAILU}", 25)]


def test_officers_have_their_posts_terms_and_whether_they_left(read):
    rows = [
        "姓名|职务|性别|年龄|任期起始日期|任期终止日期",
        "2^沈 知远|董事长|2^男|2^58|2022年5月18日|2028年5月17日",
        "总经理|2019/5/1|2025/3/1",
        "顾清和|董事总经理|女|50|2025-03|至今",
        "|党委书记|||2020|-",
        "陆行舟（离任）|财务总监|男|45|2022.5|2026.2",
        "合计|/|/|/|/|/",
    ]
    pay = ["姓名|职务|性别|年龄|任职状态|税前报酬", "沈知远|董事长|男|58|现任|90", "温书宁|独立董事|女|61|现任|9"]
    reading = read("officers", "二、持股变动", rows, "三、报酬", pay)
    assert stated(reading, "post", "age", "term_start", "term_end") == [
        ("沈知远 任职于 远航", "董事长", 58, "2022-05-18", "2028-05-17"),
        ("沈知远 曾任职于 远航", "总经理", 58, "2019-05-01", "2025-03-01"),
        ("顾清和 任职于 远航", "董事、总经理", 50, "2025-03", None),
        ("顾清和 任职于 远航", "党委书记", 50, "2020", None),
        ("陆行舟 曾任职于 远航", "财务总监", 45, "2022-05", "2026-02"),
        ("温书宁 任职于 远航", "独立董事", 61, None, None),
    ]
    assert [fact.source for fact in reading.facts][-2:] == ["officers", "officer_pay"]


def test_a_board_that_serves_past_its_term_is_still_in_office(read):
    rows = [
        "姓名|职务|性别|任期起始日期|任期终止日期",
        "沈知远|董事长|男|2022-05|2025-05",
        "顾清和|董事|女|2022-05|2025-05",
        "陆行舟|董事|男|2022-05|2025-01",
    ]
    assert [fact.predicate for fact in read("officers", "二、持股变动", rows).facts] == ["任职于", "任职于", "曾任职于"]


def test_other_seats_are_read_from_both_tables(read):
    in_holders = [
        "任职人员姓名|股东单位名称|在股东单位担任的职务|任期终止日期",
        "沈知远|远航产业党委|书记|",
        f"|{PARENT}|原董事|",
    ]
    elsewhere = ["姓名|其他单位名称|职务", f"温书宁|{BAILU}、{QINGSONG}|董事总经理", "在其他单位任职情况的说明|2>无"]
    assert stated(read("posts", "二、任职情况", in_holders, "在其他单位任职情况", elsewhere), "post") == [
        ("沈知远 任职于 远航产业党委", "书记"),
        (f"沈知远 曾任职于 {PARENT}", "原董事"),
        (f"温书宁 任职于 {BAILU}", "董事总经理"),
        (f"温书宁 任职于 {QINGSONG}", "董事总经理"),
    ]


def test_related_parties_are_people_or_organisations_and_no_groups(read):
    rows = [
        "其他关联方名称|与本企业关系",
        "沈知远、顾清和|董事",
        "远航控股|股东",
        "董事、监事及高级管理人员|关键管理人员",
    ]
    deals = ["本年交易|2025年", "利息收入|1,200"]
    reading = read("related_parties", "4、其他关联方情况", rows, "本年的主要交易", deals)
    assert [(fact.subject.name, fact.subject.type, fact.attributes.relationship) for fact in reading.facts] == [
        ("沈知远", "人员", "董事"),
        ("顾清和", "人员", "董事"),
        ("远航控股", "公司企业", "股东"),
    ]


@pytest.mark.parametrize(("total", "status"), [("2,370.09", "unreadable"), ("0.00", "not applicable")])
def test_guarantees_with_totals_alone_do_not_pass_for_none(read, total, status):
    table = ["担保方|被担保方|担保金额|担保期", "|||", f"额度合计|4,000|担保余额合计|{total}"]
    assert read("guarantees", "2、担保情况", "单位：万元", table).outcome.status == status


@pytest.mark.parametrize(("unit", "amounts"), [("万元", [9e7, 9e7, 5e6]), ("元", [None, None])])
def test_tables_that_disagree_on_a_unit_give_no_amounts(read, unit, amounts):
    first = ["担保方|被担保方|担保金额", f"本公司|{QINGSONG}|9,000"]
    second = [*first, f"本公司|{BAILU}|500"]
    reading = read("guarantees", "2、担保情况", "单位：万元", first, "3、关联担保情况", f"单位：{unit}", second)
    assert [fact.attributes.amount for fact in reading.facts] == amounts
    assert reading.outcome.status == ("read" if any(amounts) else "partly read")


def test_pledged_and_frozen_shares_may_have_a_column_each(read):
    table = ["股东名称|持股比例|股份质押数|股份冻结数", f"{PARENT}|42%|-|700", f"{BAILU}|12%|300|200", "沈知远|6%|-|-"]
    reading = read("shareholders", "二、前十名股东持股情况", table)
    assert [fact.attributes.pledged_shares for fact in reading.facts] == [700, 300, None]


def test_a_legal_form_on_a_row_of_its_own_ends_the_name_above(read):
    table = ["关联方名称|关联关系", "苏州远航一号投资|控股股东", "合伙企业（有限合伙）|之子企业", f"{BAILU}|股东"]
    assert stated(read("related_parties", "4、其他关联方情况", table), "relationship") == [
        ("苏州远航一号投资合伙企业（有限合伙） 关联 远航", "控股股东之子企业"),
        (f"{BAILU} 关联 远航", "股东"),
    ]


@pytest.mark.parametrize(
    ("lines", "firms"),
    [
        (["经正衡会计师事务所审验，并已出具验资报告。"], []),
        (["经正衡会计师事务所审计，报告期内经营平稳。"], ["正衡会计师事务所"]),
        (["国际：罗兵会计师事务所。", "国内：正衡会计师事务所。"], ["正衡会计师事务所"]),
    ],
)
def test_only_the_firm_that_audits_at_home_is_the_auditor(read, lines, firms):
    assert [fact.subject.name for fact in read("auditor", "二、审计师聘任情况", *lines).facts] == firms


def test_a_reference_to_another_table_is_no_post(read):
    table = ["姓名|职务|性别|任期起始日期", "沈知远|见上文「董事」|男|2023年5月"]
    assert stated(read("officers", "二、高级管理人员情况", table), "post") == [("沈知远 任职于 远航", None)]


def test_guarantees_are_in_yuan_and_have_the_guarantor_that_the_caption_names(read):
    limits = [
        "3>公司对子公司的担保情况",
        "担保对象名称|担保额度|实际担保金额",
        f"{QINGSONG}|9,000|1,250.5",
        f"{BAILU}|9,000|",
        "|实际担保总额占净资产的比例|1.26%",
        "3>子公司对子公司的担保情况",
        "担保对象名称|担保额度|实际担保金额",
        f"{BAILU}|100|100",
    ]
    given = ["担保方|担保金额", "沈知远|3,000.00", "远航控股|1.5亿元", f"{BAILU}|500万美元"]
    reading = read(
        "guarantees", "2、重大担保", "单位：万元", limits, "3、关联担保情况", "本公司作为被担保方", "单位：元", given
    )
    assert stated(reading, "amount") == [
        (f"远航 担保 {QINGSONG}", 12_505_000),
        ("沈知远 担保 远航", 3000),
        ("远航控股 担保 远航", 150_000_000),
        (f"{BAILU} 担保 远航", None),
    ]
    assert reading.outcome.status == "partly read"


def test_deals_are_of_the_period_and_say_which_way_the_goods_went(read):
    bought = [
        "关联方|关联交易内容|上期发生额|本期发生额",
        f"{BAILU}|电池|1.00|2.50",
        f"{QINGSONG}|元件|7.00|",
        "合计||8.00|2.50",
    ]
    sold = ["关联方|关联交易内容|2025年（万元）|2024年（万元）", f"{BAILU}|芯片|3.00|4.00"]
    blocks = ["采购商品/接受劳务情况表", "单位：千元", bought, "出售商品/提供劳务情况表", sold]
    reading = read("related_deals", "（1）购销商品、提供和接受劳务的关联交易", *blocks)
    assert stated(reading, "direction", "goods", "amount") == [
        (f"远航 交易 {BAILU}", "purchase", "电池", 2500),
        (f"远航 交易 {BAILU}", "sale", "芯片", 30_000),
    ]
    assert (
        read("related_deals", "（1）购销商品的关联交易", bought).outcome.status == "unreadable"
    )  # Its unit is unknown.


def test_of_flattened_text_only_the_rows_beyond_doubt_are_taken(read):
    header = ["股东名称 股东性质 持股比例", "报告期末", "持股数量"]
    rows = [
        "苏州远航控股集",
        "团有限公司",
        "国有法人 42.00%",
        "168,0",
        "00",
        "白鹭汽车股 其他 4.00% 1,000",
        "份有限公司",
        "00",
        "沈知远 境内自然人 6.00% 24",
    ]
    holders = read("shareholders", "二、前十名股东持股情况", *header, *rows, suffix=".txt")
    assert (stated(holders, "stake"), holders.outcome.status) == (
        [(f"{PARENT} 投资 远航", 42), ("沈知远 投资 远航", 6)],
        "partly read",
    )
    # The one stake may be the direct or the indirect.
    lines = ["子公司名称 注册地 持股比例", "直接 间接", f"{QINGSONG} 成都 100.00%"]
    assert read("subsidiaries", "二、企业集团的构成", *lines, suffix=".txt").outcome.status == "unreadable"


def test_a_further_table_is_one_declaration(tmp_path):
    customers = Part(
        "customers",
        titles=[Words("前五名客户 前5大客户")],
        columns={
            "customer": Column(Words("客户名称"), cell_values.PARTY),
            "amount": Column(Words("销售额"), cell_values.YUAN),
        },
        needs="customer amount",
        gives=[Gives(ISSUER, "交易", "customer")],
    )
    blocks = [
        COVER,
        "一、公司前5大客户资料",
        ["序号|客户名称|销售额（元）", f"1|{BAILU}|1,200.00", "2|客户二|800.00", "合计||2,000.00"],
    ]
    (tmp_path / "a.html").write_text("".join(map(as_html, blocks)), "utf-8")
    [reading] = read_parts(read_report(tmp_path / "a.html"), "a.html", "远航", [customers])
    assert stated(reading, "amount") == [(f"远航 交易 {BAILU}", 1200)]


def test_a_blank_name_repeats_only_the_row_above_and_a_bare_total_is_nobodys(read):
    rows = [
        "关联方|关联交易内容|本期发生额",
        f"{BAILU}|电池|2.00",
        "|运费|1.00",
        "|小计|3.00",
        "其他关联方|水电|4.00",
        "|租金|5.00",
        "||12.00",
    ]
    assert stated(read("related_deals", "（1）购销商品的关联交易", "单位：元", rows), "amount") == [
        (f"远航 交易 {BAILU}", 2),
        (f"远航 交易 {BAILU}", 1),
    ]


def test_a_caption_holds_for_its_own_table_and_last_years_rows_are_left_out(read):
    def table(amount):
        return ["关联方|本期发生额（万）", f"{BAILU}|{amount}"]

    blocks = ["销售商品", table(1), "接受关联方提供劳务", table(2), "其他交易", table(3), "2024年", table(4)]
    found = stated(read("related_deals", "（1）购销商品的关联交易", *blocks), "direction", "amount")
    assert [row[1:] for row in found] == [("sale", 10_000), ("purchase", 20_000), (None, 30_000)]


def test_a_part_goes_on_under_a_repeated_heading_and_two_rows_stay_two(read):
    header = "被投资单位|注册地|持股比例/表决权比例"
    first, second = [header, "远航基金|苏州|", f"{QINGSONG}|成都|60"], [header, f"{BAILU}|杭州|100"]
    reading = read(
        "subsidiaries", "二、在子公司中的权益", first, "一、财务报表附注（续）", "二、在子公司中的权益（续）", second
    )
    assert [fact.object.name for fact in reading.facts if fact.predicate == "拥有"] == ["远航基金", QINGSONG, BAILU]


@pytest.mark.parametrize(
    ("title", "post", "term", "predicate"),
    [
        ("在任及报告期内离任董事", "董事", "2022年6月-2028年6月", "任职于"),
        ("离任董事", "董事", "2022年6月-2028年6月", "曾任职于"),
        ("董事", "董事（已辞职）", "2022年6月-2028年6月", "曾任职于"),
        ("董事", "原料部经理", "2022年6月至2025年度股东大会", "任职于"),
        ("董事", "董事", "2018年6月起任监事，2021年6月起任董事", "任职于"),
        ("董事", "董事", "2022.06—2025.06", "曾任职于"),
    ],
)
def test_whether_an_officer_has_left(read, title, post, term, predicate):
    [fact] = read("officers", title, ["姓名|职务|性别|任期", f"顾清和|{post}|女|{term}"]).facts
    assert fact.predicate == predicate


def test_the_largest_holder_is_no_parent_where_there_is_none(read):
    reading = read("parent", "二、控股股东情况", "本行无控股股东。", [f"公司名称|{BAILU}", "法定代表人|叶听澜"])
    assert (reading.outcome.status, reading.facts) == ("not applicable", [])


def test_employers_on_the_lines_of_one_row_have_their_own_posts(read):
    rows = ["姓名|其他单位名称|职务", f"温书宁|{BAILU}<br>{QINGSONG}|董事<br>监事"]
    assert stated(read("posts", rows), "post") == [
        (f"温书宁 任职于 {BAILU}", "董事"),
        (f"温书宁 任职于 {QINGSONG}", "监事"),
    ]
