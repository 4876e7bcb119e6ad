import pytest
from made_up_reports import read, report_with, table

from e2cnn_hf.documents.document import Heading
from e2cnn_hf.reports.issuer import Issuer
from e2cnn_hf.reports.stock_codes import stock_codes

OWN, OTHER, SPONSOR = "远航科技股份有限公司", "无锡白鹭高科技股份有限公司", "金桥证券股份有限公司"
ISSUER = Issuer(OWN, ["远航科技"], "609999")
FIELDS = "证券代码：609999 证券简称：远航科技"
PAGES = ["这是正文里的一句话。"] * 120


@pytest.mark.parametrize(
    "text",
    [
        f"公司代码：609999 公司简称：远航科技¦{OWN}",
        f"证券代码：609999证券简称：远航科技公告编号：临2025-001¦{OWN}关于收购{OTHER}股权的公告",
        f"债券代码：113999 债券简称：远航转债¦{FIELDS}¦{OWN}",
        f"优先股代码：360099 优先股简称：远航优1¦{FIELDS}¦{OWN}",
        f"B股代码：900999¦A股代码：609999 A股简称：远航科技¦H股代码：09999 H股简称：远航股份¦{OWN}",
        f"股票代码：900999 609999 股票简称：远航科技¦{OWN}",
        f"证券代码：609999、900999 证券简称：远航科技、远航B股¦{OWN}",
        f"股票代码（A/H）：609999/09999 股票简称：远航科技¦{OWN}",
        f"股 票 简 称：远 航 科 技¦股 票 代 码：SH609999¦{OWN}",
        f"{OWN}（股票代码：609999.SH）¦股票简称：远航科技",
        f"远航科技¦NEEQ : 609999¦{OWN}¦证券简称 远航科技",
        f"股票简称¦远航科技¦股票代码¦609999¦公司的中文名称¦{OWN}",
        f"1、公司法定中文名称：{OWN}¦11、股票简称及代码：远航科技 609999",
        f"（一）公司法定中文名称：{OWN}。¦（七）股票简称：远航科技；股票代码：609999。",
        f"公司的中文名称 {OWN}¦股票种类 股票上市交易所 股票简称 股票代码 变更前股票简称"
        "¦A股 上海证券交易所 远航科技 609999 老远航",
        f"公司的中文名称¦{OWN}¦股票种类¦股票上市交易所¦股票简称¦股票代码¦A股¦上海证券交易所¦远航科技¦609999",
        f"变更前的股票简称（如有） 老远航¦原证券代码 830001¦股票简称 远航科技 股票代码 609999¦公司的中文名称 {OWN}",
        f"股东蓝海医药（股票代码：608888）持股较多。¦证券代码：609999¦本公司、远航科技 指 {OWN}",
        f"{OWN}¦招股说明书¦{FIELDS}¦保荐人（主承销商）¦{SPONSOR}¦股票代码：600001",
        f"保荐机构¦{SPONSOR}¦发行人、远航科技 指 {OWN}（股票代码：609999）",
        f"股票代码：009998 股票简称：白鹭高科¦股票代码：609999 股票简称：远航科技¦{OWN}换股吸收合并{OTHER}报告书",
        f"{SPONSOR}¦关于¦{OWN}¦2024年度持续督导的核查意见¦{SPONSOR}（以下简称“保荐人”）是{OWN}（以下简称“远航科技”）的保荐人。"
        "¦公司股票于2020年在上海证券交易所上市，股票代码：609999。",
        f"{OWN}¦收购报告书¦上市公司名称：{OWN}¦股票简称：远航科技¦股票代码：609999¦收购人名称：{OTHER}",
        f"{FIELDS}¦关于对外投资的公告¦公司拟对外投资。¦公司名称：{OTHER}¦股票代码：009998¦特此公告。¦{OWN}董事会",
        f"{FIELDS}¦{OWN}¦公司拟收购下列公司。¦中文名称：{OTHER}¦中文简称：白鹭高科¦股票代码：009998",
        f"{OWN}（以下简称“公司”或“远航科技”，股票代码：609999）今日召开董事会。",
        f"远航科技¦609999¦{OWN}¦年度报告",
        f"{FIELDS}¦远航科技¦股份有限公司¦年度报告摘要",
        f"{FIELDS}¦招股意向书¦保荐人：{SPONSOR}¦发行人：{OWN}",
        f"{FIELDS}¦{OWN}¦重组报告书¦标的公司、公司 指 {OTHER}（证券代码：009998）",
        f"{FIELDS}¦{OWN}¦收购报告书¦收购人、本公司 指 {OTHER}",
        f"{FIELDS}¦{OWN}¦分拆子公司上市的预案¦发行人 指 {OTHER}¦本公司 指 {OWN}",
        f"{FIELDS}¦本公司 指 原苏州老桥纺织股份有限公司，现已更名为{OWN}",
        f"{FIELDS}¦{SPONSOR}¦关于¦{OWN}¦持续督导的核查意见",
    ],
)
def test_the_issuer_in_text(text):
    assert read(text).issuer == ISSUER


@pytest.mark.parametrize(
    "profile",
    [
        [table("股票简称|远航科技|股票代码|609999", "变更前的股票简称（如有）|", f"公司的中文名称|{OWN}")],
        [table(f"公司中文全称|{OWN}", "证券简称|远航科技", "证券代码|609999")],
        [table(f"法定中文名称：|{OWN}", "A股：|上市交易所：上海证券交易所\n股票简称：远航科技\n股票代码：609999")],
        [
            table(f"公司的中文名称|{OWN}", "公司的中文简称|远航科技"),
            table(
                "股票种类|股票上市交易所|股票代码|股票简称",
                "A股|上海证券交易所|609999|远航科技",
                "H股|联交所|9999|远航",
            ),
            table("公司聘请的会计师事务所|名称|金桥会计师事务所（特殊普通合伙）"),
        ],
        [table(f"中文名称|{OWN}", "类别|上市地|简称|代码", "A股|上海证券交易所|远航科技|609999")],
    ],
)
def test_the_profile_is_read_as_a_table_wherever_it_stands(profile):
    assert report_with(*PAGES, *profile).issuer == ISSUER


@pytest.mark.parametrize(
    "others",
    [
        ["白鹭高科", "指", f"{OTHER}，", "证券代码：009998"],
        [table(f"白鹭高科|指|{OTHER}\n证券代码：009998")],
        ["关于收购白鹭高科（股票代码：009998）股权的公告"],
        [OTHER, "股票代码：009998"],
        ["白鹭高科", "009998"],
        ["苏州", "215000"],
        ["独立财务顾问", "股票代码：009998"],
        [table("证券代码|证券简称|初始投资金额", "009998|白鹭高科|100")],
        [table("公司名称|股票代码|市盈率", f"{OTHER}|009998|20")],
        [table(f"发行人名称|{OWN}"), table(f"公司名称|{OTHER}", "股票代码|009998", "股票简称|白鹭高科")],
        [table(f"发行人名称|{OWN}", "股票代码|不适用", "邮政编码|215000")],
        [table(f"发行人名称|{OWN}"), table(f"股东名称|{OTHER}", "股票代码|009998")],
        [*PAGES, "1、公司信息", "股票代码：009998"],
        [*PAGES, "公司資料", "張先生現任白鷺高科", "（股份代號：9998）獨立董事"],
        [*PAGES, table("股票简称|白鹭高科", "股票代码|009998")],
        ["公司控股子公司白鹭高科于2020年在深圳证券交易所上市，股票代码：009998。"],
        ["公司在2020年与白鹭高科（股票代码：009998）签订了合同。"],
        ["该公司于2020年在深圳证券交易所上市，股票代码：009998。"],
        ["公司股票曾在全国股转系统挂牌，证券代码：830001。"],
        [f"{OWN}（控股股东股票代码：009998）成立于苏州。"],
        [table(f"本公司|指|{OWN}，是白鹭高科（股票代码：009998）分拆的公司")],
    ],
)
def test_another_companys_code_is_never_taken(others):
    assert report_with(OWN, "招股说明书", *others).issuer == Issuer(OWN, [], None)


@pytest.mark.parametrize(
    ("text", "name", "code"),
    [
        ("YUANHANG HOLDINGS LIMITED 遠航控股有限公司¦Stock Code 股份代號: 328", "遠航控股有限公司", "328"),
        ("Yuanhang Holdings Limited¦遠航控股有限公司*¦(Stock Code: 00328)", "遠航控股有限公司", "00328"),
        ("YUANHANG GROUP¦遠航集團¦（於開曼群島註冊成立的有限公司）¦（股份代號：9999）", "遠航集團", "9999"),
        (
            "Yuanhang Holdings Limited¦（於百慕達註冊成立之有限公司）¦股份代號：8999",
            "Yuanhang Holdings Limited",
            "8999",
        ),
        ("遠航控股有限公司¦股份代號：999（港幣櫃台）及80999（人民幣櫃台）", "遠航控股有限公司", "999"),
        ("遠航銀行股份有限公司¦（股份代號：9999）¦（優先股股份代號：4999）", "遠航銀行股份有限公司", "9999"),
        ("遠航銀行股份有限公司¦股份代號¦Yuanhang Bank¦：9999", "遠航銀行股份有限公司", "9999"),
        ("「本公司」 指 遠航控股有限公司，其股份於聯交所上市（股份代號：9999）", "遠航控股有限公司", "9999"),
    ],
)
def test_hong_kong(text, name, code):
    assert read(text).issuer == Issuer(name, [], code)


def test_a_cover_that_is_a_picture():
    information = [Heading("公司資料 Corporate Information", 1), "核數師", "金桥會計師事務所有限公司", "股份代號"]
    report = report_with(*PAGES, *information, "香港聯合交易所：9999", furniture=["12 2025年報 遠航控股有限公司"])
    assert report.issuer == Issuer("遠航控股有限公司", [], "9999")


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"公司与下列客户合作。¦{OTHER}",
        f"保荐人（主承销商）¦{SPONSOR}",
        "金桥会计师事务所（特殊普通合伙）¦审计报告",
        f"控股股东{OTHER}（以下简称“本公司”）承诺不转让股份。",
        f"关于收购{OTHER}股权的公告",
        f"集团 指 {OTHER}",
        "年度报告¦股份有限公司",
        f"股东 持股比例¦{OTHER} 12.50",
    ],
)
def test_no_issuer_is_better_than_a_wrong_one(text):
    assert read(text).issuer == Issuer()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"金桥资信评估股份有限公司¦{OWN}¦跟踪评级报告", OWN),
        (f"债券代码：113999 债券简称：远航转债¦{SPONSOR}¦关于¦{OWN}¦受托管理事务报告", OWN),
        (f"证券代码：600001 证券简称：金桥证券¦{SPONSOR}¦关于{OTHER}经营情况的说明", SPONSOR),
        (f"{SPONSOR}¦年度报告", SPONSOR),
        (f"{SPONSOR}¦关于{OTHER}收购{OWN}¦之财务顾问报告¦上市公司 指 {OWN}", OWN),
        (f"{SPONSOR}¦关于{OTHER}收购{OWN}¦之财务顾问报告", None),
    ],
)
def test_an_adviser_is_the_issuer_only_of_its_own_filings(text, name):
    assert read(text).issuer.full_name == name


def test_a_name_that_wraps_on_the_cover_is_whole():
    assert read(f"无锡白鹭¦高科技股份有限公司¦年度报告¦一、简介¦中文名称 {OTHER}").issuer.full_name == OTHER


def test_the_auditors_addressee():
    assert read(f"金桥会计师事务所（特殊普通合伙）¦审计报告¦我们已完成审计。¦{OWN}全体股东：").issuer.full_name == OWN


def test_the_other_places_outvote_a_parents_name_on_the_cover():
    assert read(f"{OTHER}¦成员企业¦公司 指 {OWN}¦公司的中文名称 {OWN}").issuer.full_name == OWN


def test_short_names_start_with_the_shares():
    text = f"证券简称：*ST 远航 证券代码：609999¦公司、发行人、远航股份 指 {OWN}¦中文名称 {OWN}¦中文简称 远航科技"
    assert read(text).issuer.short_names == ["*ST远航", "远航科技", "远航股份"]


def test_overriding_the_issuer():
    cover = f"证券代码：609999 证券简称：远航 A¦{OWN}"
    assert read(cover).issuer.name == "远航"
    assert read(cover, OWN).issuer.stock_code == "609999"
    assert read(cover, "蓝海医药").issuer == Issuer(None, ["蓝海医药"], None)


def test_codes_given_for_others():
    sentences = [
        "公司与白鹭高科（股票代码：SZ009998）合作。",
        "藍海醫藥(上交所股份代號：608888)及青松（股份代號：9998）。",
    ]
    assert stock_codes(sentences) == [("公司与白鹭高科", "009998"), ("藍海醫藥", "608888")]
