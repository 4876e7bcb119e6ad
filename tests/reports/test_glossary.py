import random

import pytest
from made_up_reports import read, report_with, table

FULL = "成都青松电子有限公司"
BOTH = {"青松电子": FULL, "青松": FULL}


@pytest.mark.parametrize(
    "text",
    [
        f"青松电子、青松 指 {FULL}",
        f"{FULL} 指 青松电子、青松",
        f"青松电子/青松¦指¦{FULL}",
        f"{FULL}¦指¦青松电子、青松",
        f"一、普通术语¦青松电子、¦青松¦指¦{FULL}",
        f"“青松电子”或“青松”指{FULL}，本公司的子公司",
        f"「青松电子」或「青松」 指 {FULL}*，一家於中國成立的公司",
        f"“元”指人民币元“青松电子”、“青松”指{FULL}“报告期”指本年",
        f"1、元：指人民币元；2、青松电子、青松：指{FULL}；3、报告期：指本年。",
        f"青松电子、青松：指{FULL}（原名青松器件厂）",
        f"青松电子、青松 指 {FULL}（Qingsong (Chengdu) Limited），一家公司",
        f"青松电子、青松 指 {FULL}——公司股东",
        f"青松电子、青松 指 本公司全资子公司{FULL}",
        f"元 指 人民币元¦青松、青松¦电子 指¦{FULL}及其子公司",
        f"公司收购了{FULL}（以下简称“青松电子”或“青松”）的股权。",
        f"公司与供应商{FULL}(以下简称青松电子、青松)签订了合同。",
        f"公司起诉远航科技股份有限公司和{FULL}（原名青松器件厂，下称“青松电子”、“青松”）。",
        f"甲方为{FULL}（“青松电子”、“青松”）。",
        f"青松电子、青松 指 {FULL}¦公司收购了重庆青松贸易有限公司（以下简称“青松”）。",
    ],
)
def test_short_names_in_text(text):
    assert read(text).glossary == BOTH


@pytest.mark.parametrize(
    "glossary",
    [
        table("释义项|指|释义内容", f"青松电子、青松|指|{FULL}", "元|指|人民币元"),
        table(f"1|青松电子\n青松||指|{FULL}，\n本公司的子公司"),
        table(f"青松电子、青松|指{FULL}"),
        table(f"{FULL}|指|青松电子、青松"),
        table(f"青松电子、青松|{FULL}", headings=("第一节 释义",)),
        table("序号|子公司全称|子公司简称|持股比例", f"1|{FULL}|青松电子、青松|100"),
        table(f"说明|公司收购了{FULL}（简称“青松电子”或“青松”）"),
    ],
)
def test_short_names_in_tables(glossary):
    assert report_with(glossary).glossary == BOTH


def test_other_tables_define_nothing():
    assert report_with(table(f"控股股东|{FULL}", f"指定披露媒体|{FULL}", "项目|指标")).glossary == {}


@pytest.mark.parametrize(
    "text",
    [
        f"标的资产 指 {FULL} 100%股权",
        f"标的公司 指 {FULL}与杭州金桥材料有限公司",
        f"新青松 指 {FULL}（“青松”）吸收合并后的主体",
        "轨道交通 指 铁路与城市轨道交通",
        "审计委员会 指 本公司董事会审计委员会",
        f"甲方为{FULL}（以下简称“对方”）。¦乙方为杭州金桥材料有限公司（以下简称“对方”）。",
        f"远航与{FULL}（以下合称“双方”）签订合同。",
        f"对方是{FULL}（前称“青松器件厂”）。",
        f"控股股东{FULL}（以下简称“本公司”）承诺不转让股份。",
    ],
)
def test_what_defines_no_company(text):
    assert read(text).glossary.keys() <= {"青松"}


@pytest.mark.parametrize("seed", range(20))
def test_a_flattened_glossary_of_any_column_widths(seed):
    rng = random.Random(seed)
    brands = rng.sample(["青松", "白鹭", "金桥", "蓝海", "长风", "金山"], 5)
    forms = ["有限公司", "股份有限公司", "合伙企业（有限合伙）"]
    names = {f"{brand}电子": f"成都{brand}电子{'科技' * rng.randrange(4)}{rng.choice(forms)}" for brand in brands}
    width, between = rng.randint(10, 30), rng.choice([" 指 ", " 指¦", "¦指¦"])
    entries = []
    for short, full in names.items():
        meaning = full + rng.choice(["", "，本公司的全资子公司，已于去年完成注销登记"])
        entries.append(short + between + "¦".join(meaning[at : at + width] for at in range(0, len(meaning), width)))
    assert read("¦".join(entries)).glossary == names
