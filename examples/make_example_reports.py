"""Prints the made-up annual reports in `examples/reports/`. It needs Playwright, Chromium and a Chinese font."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.sync_api import sync_playwright

STYLE = """
    body { font: 10.5pt/1.7 "Noto Sans CJK SC", sans-serif } p { text-indent: 2em; margin: .4em 0 }
    h1 { font-size: 14pt; text-align: center; break-before: page } h2, h3 { font-size: 11pt; break-after: avoid }
    table { border-collapse: collapse; width: 100%; font-size: 9pt } td, th { border: 1px solid; padding: 3px 6px }
    th { background: #eee; font-weight: normal } tr { break-inside: avoid } .note { text-indent: 0 }
    .cover { text-align: center; text-indent: 0; font-size: 20pt; margin-top: 2em }
"""
STAKES = "<th colspan=2>持股比例（%）</th></tr><tr><th>直接</th><th>间接</th>"


@dataclass(frozen=True)
class Example:
    """Each string of a list is a table's row, with | between its cells."""

    name: str
    code: str
    year: int
    address: str
    business: str
    glossary: Sequence[str]
    holders: Sequence[str]
    parent: str
    controller: str
    officers: Sequence[str]
    seats: Sequence[str]
    subsidiaries: Sequence[str]
    associates: Sequence[str]
    related: Sequence[str]
    sales: Sequence[str]
    guarantees: Sequence[str]
    auditor: str


def table(header: str, rows: Sequence[str], lower_tier: str = "") -> str:
    if not rows:
        return "<p class=note>□适用 √不适用</p>"
    labels = "".join(f"<th rowspan={2 if lower_tier else 1}>{label}</th>" for label in header.split("|") if label)
    body = "".join(f"<tr><td>{row.replace('|', '</td><td>')}</td></tr>" for row in rows)
    return f"<table>{f'<tr>{labels}{lower_tier}</tr>' * bool(header)}{body}</table>"


def page_of(report: Example) -> str:
    full_name = f"{report.name}股份有限公司"
    glossary = [f"公司、本公司、{report.name}|{full_name}", *report.glossary]
    profile = [f"公司的中文名称|{full_name}", f"公司的中文简称|{report.name}", f"公司注册地址|{report.address}"]
    unit = "<p class=note>单位：万元 币种：人民币</p>"
    return f"""<style>{STYLE}</style>
        <p class=note>公司代码：{report.code}　　公司简称：{report.name}</p>
        <p class=cover>{full_name}</p><p class=cover>{report.year}年年度报告</p>
        <p>本报告为示例，其中的企业、人物和数据均属虚构。</p>
        <h1>第一节 释义和公司简介</h1>
        <h2>一、释义</h2>{table("", [row.replace("|", "|指|") for row in glossary])}
        <h2>二、公司信息</h2>{table("", profile)}
        <h2>三、其他相关资料</h2>{table("", [f"会计师事务所名称|{report.auditor}会计师事务所（特殊普通合伙）"])}
        <h2>四、公司从事的主要业务</h2><p>{report.business}</p>
        <h1>第二节 股东情况</h1>
        <h2>一、前十名股东持股情况</h2><p class=note>单位：股</p>
        {table("股东名称|期末持股数量|比例（%）|质押或冻结的股份数量|股东性质", report.holders)}
        <h2>二、控股股东情况</h2>{table("", [f"名称|{report.parent}"])}
        <h2>三、实际控制人情况</h2>{table("", [f"姓名|{report.controller}", "国籍|中国"])}
        <h1>第三节 公司治理</h1>
        <h2>一、董事、监事和高级管理人员的情况</h2>
        {table("姓名|职务|性别|年龄|任期起始日期|任期终止日期", report.officers)}
        <h2>二、在其他单位任职情况</h2>{table("任职人员姓名|其他单位名称|在其他单位担任的职务", report.seats)}
        <h1>第四节 财务报告</h1>
        <h2>一、企业集团的构成</h2>{table("子公司名称|注册地|业务性质", report.subsidiaries, STAKES)}
        <h2>二、重要的合营企业或联营企业</h2>{table("合营企业或联营企业名称|注册地", report.associates, STAKES)}
        <h2>三、其他关联方情况</h2>{table("其他关联方名称|其他关联方与本企业关系", report.related)}
        <h2>四、购销商品、提供和接受劳务的关联交易</h2><p class=note>出售商品/提供劳务情况表</p>{unit}
        {table("关联方|关联交易内容|本期发生额", report.sales)}
        <h2>五、关联担保情况</h2><p class=note>本公司作为担保方</p>{unit}
        {table("被担保方|担保金额|担保起始日|担保到期日|担保是否已经履行完毕", report.guarantees)}
    """


EARLIER = Example(
    name="远航科技",
    code="609999",
    year=2024,
    address="江苏省苏州市虎丘区远航路1号",
    business="公司主要从事芯片设计、封装测试和技术服务，主要产品包括电源管理芯片、射频芯片和温度传感器。",
    glossary=[
        "远航控股|苏州远航控股集团有限公司",
        "青松电子|成都青松电子有限公司",
        "蓝海封测|无锡蓝海封装测试有限公司",
    ],
    holders=[
        "苏州远航控股集团有限公司|168,000,000|42.00|0|境内非国有法人",
        "沈知远|24,000,000|6.00|0|境内自然人",
        "白鹭汽车股份有限公司|16,000,000|4.00|0|境内非国有法人",
    ],
    parent="苏州远航控股集团有限公司",
    controller="沈知远",
    officers=[
        "沈知远|董事长|男|57|2022-05-18|2028-05-17",
        "顾清和|董事、总经理|女|49|2022-05-18|2028-05-17",
        "陆行舟|财务总监|男|44|2022-05-18|2025-05-17",
        "温书宁|独立董事|女|60|2022-05-18|2028-05-17",
    ],
    seats=["沈知远|远航控股|执行董事", "温书宁|白鹭汽车股份有限公司|独立董事"],
    subsidiaries=["青松电子|四川省成都市|电子元器件分销|100.00|"],
    associates=["蓝海封测|江苏省无锡市|30.00|"],
    related=["苏州远航置业有限公司|同受控股股东控制"],
    sales=["蓝海封测|销售晶圆|1,260.00"],
    guarantees=[],
    auditor="正衡",
)
LATER = replace(
    EARLIER,
    year=2025,
    business=f"{EARLIER.business}公司与江南理工大学建立了长期合作关系。",
    holders=[
        "苏州远航控股集团有限公司|168,000,000|42.00|60,000,000|境内非国有法人",
        "白鹭汽车股份有限公司|48,000,000|12.00|0|境内非国有法人",
        "沈知远|24,000,000|6.00|0|境内自然人",
    ],
    officers=[
        "沈知远|董事长|男|58|2022-05-18|2028-05-17",
        "顾清和|董事、总经理|女|50|2022-05-18|2028-05-17",
        "陆行舟|财务总监|男|45|2022-05-18|2025-05-17",
        "秦望舒|财务总监|女|39|2025-05-18|2028-05-17",
        "温书宁|独立董事|女|61|2022-05-18|2028-05-17",
    ],
    subsidiaries=[*EARLIER.subsidiaries, "蓝海封测|江苏省无锡市|封装测试|51.00|9.00"],
    associates=["杭州金桥材料有限公司|浙江省杭州市|15.00|"],
    related=[*EARLIER.related, "白鹭汽车股份有限公司|持股5%以上的股东"],
    sales=["白鹭汽车股份有限公司|销售芯片|8,420.50"],
    guarantees=["苏州远航置业有限公司|20,000.00|2025-03-01|2028-02-28|否"],
    auditor="致远",
)
CUSTOMER = Example(
    name="白鹭汽车",
    code="608888",
    year=2025,
    address="浙江省杭州市余杭区白鹭大道8号",
    business="公司主要从事新能源汽车制造，主要产品包括纯电动轿车和轻型货车。",
    glossary=["白鹭投资|杭州白鹭投资有限公司"],
    holders=[
        "杭州白鹭投资有限公司|350,000,000|35.00|0|境内非国有法人",
        "苏州远航控股集团有限公司|100,000,000|10.00|0|境内非国有法人",
    ],
    parent="杭州白鹭投资有限公司",
    controller="叶听澜",
    officers=["叶听澜|董事长、总经理|女|55|2023-06-09|2026-06-08", "温书宁|独立董事|女|61|2023-06-09|2026-06-08"],
    seats=["叶听澜|白鹭投资|执行董事"],
    subsidiaries=["宁波白鹭动力有限公司|浙江省宁波市|电池制造|100.00|"],
    associates=["远航科技股份有限公司|江苏省苏州市|12.00|"],
    related=[],
    sales=[],
    guarantees=["宁波白鹭动力有限公司|50,000.00|2024-09-01|2029-08-31|否"],
    auditor="致远",
)

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for example in (EARLIER, LATER, CUSTOMER):
            page.set_content(page_of(example))
            path = Path(__file__).with_name("reports") / f"{example.name}{example.year}.pdf"
            page.pdf(path=path, format="A4", margin=dict.fromkeys(("top", "right", "bottom", "left"), "22mm"))  # type: ignore[arg-type]
