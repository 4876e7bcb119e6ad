import random

import pytest
from made_up_reports import read, report_with, table

from e2cnn_hf.documents.document import Document
from e2cnn_hf.reports.report import report_of

NAME = "远航科技股份有限公司"


@pytest.mark.parametrize(
    "cover",
    [
        "2026 年 4 月¦2025 年年度报告",
        f"{NAME}2025年度报告摘要",
        "二〇二五年半年度报告",
        "二○二五年第一季度报告",
        "二ＯＯ五年设立¦二零二五年中期報告",
        "2025年第三季度报告¦2025年10月",
        "2025¦远航科技¦609999¦年度报告",
        "年度报告¦2025",
        "年報 2025",
        "半 年 度 报 告¦— 2025 —",
        "公司债券年度报告¦（2025年）¦二〇二六年四月",
        "2025¦环境、社会及管治（ESG）报告¦2026年4月",
        "2025年可持续发展报告¦2026年4月",
        "股份代號：1999 年報 2025",
        "ANNUAL REPORT 2025 年報",
        "2024/25 年報",
        "二零二四╱二零二五年中期報告",
        "2024-2025年度報告",
        "截至二零二五年三月三十一日止年度之¦全年業績公告",
        "截至2025年6月30日止六個月之中期業績公佈",
        "2025年度内部控制评价报告¦2026年3月",
        "2025年年度报告（更正后）¦2027年1月",
        "2026年4月¦重要提示¦董事会保证年度报告内容真实。¦报告期 指 2025年1月1日至2025年12月31日",
        "公司情况如下。¦披露日期 2026年4月1日¦我们审计了财务报表，包括2025年12月31日的资产负债表。",
    ],
)
def test_the_year_that_a_report_covers(cover):
    assert read(cover).year == 2025


def test_the_year_in_a_running_header():
    assert report_with("2026年4月", furniture=[f"{NAME} 2025 年年度报告全文", "重要提示"]).year == 2025


@pytest.mark.parametrize(
    "text",
    [
        "重大资产重组报告书¦二〇二五年一月",
        "招股说明书¦本次发行概况如下。¦成立日期¦1996年1月1日¦招股说明书签署日期¦2025年6月6日",
        "关于收购的公告¦详见 2019 年年度报告，本次不再说明。¦特此公告。¦二〇二五年五月",
        f"关于2024年年度报告的更正公告¦现更正如下。¦{NAME}董事会¦2025年5月6日",
        f"关于上海证券交易所对公司¦2024年年度报告¦问询函的回复¦现回复如下。¦{NAME}董事会 2025年5月6日",
        f"2024年度利润分配实施公告¦现公告如下。¦{NAME}¦董事会¦2025-05-06",
        "公告编号：临2025-018¦关于收购的公告",
        "須予披露交易¦董事會謹此宣佈。¦承董事會命¦主席¦張三¦香港，二零二五年三月二十八日¦於本公告日期，董事如下。",
    ],
)
def test_the_year_in_which_another_filing_is_dated(text):
    assert read(text).year == 2025


@pytest.mark.parametrize(
    "text",
    [
        "关于收购的公告",
        "关于2024年年度报告的更正公告",
        "招股说明书¦成立时间：1996年12月27日",
        "招股说明书¦成立时间¦1996年12月27日",
        "年度报告¦2026年4月",
        "招股说明书¦公司情况如下。¦报告期 指 2022年度、2023年度和2024年度",
    ],
)
def test_no_year_is_better_than_a_wrong_one(text):
    assert read(text).year is None


def test_a_date_in_a_table_is_no_signature():
    assert report_of(Document([table("名称|成立于", "成都青松电子有限公司|1996年12月27日")]), "report").year is None


@pytest.mark.parametrize("seed", range(20))
def test_any_year_in_any_numerals(seed):
    rng = random.Random(seed)
    year = rng.randint(1995, 2035)
    numerals = rng.choice(
        ["0123456789", "０１２３４５６７８９", *(f"{zero}一二三四五六七八九" for zero in "〇○零OＯ0")]
    )
    written = rng.choice(["", " "]).join(numerals[int(digit)] for digit in str(year))
    assert read(f"{NAME}¦{written}{rng.choice(['年年度报告', ' 年度報告', '年半年度报告', '年报'])}").year == year


@pytest.mark.parametrize(
    "text",
    [
        "閣下如對本通函有任何疑問，應諮詢專業顧問。¦遠航控股有限公司¦主要交易¦二零二五年五月六日",
        "遠航控股有限公司¦海外監管公告¦本公告乃根據上市規則作出。¦中國，蘇州，二零二五年三月二十八日",
    ],
)
def test_a_hong_kong_paper_is_dated_below_its_notices_or_its_signature(text):
    assert read(text).year == 2025
