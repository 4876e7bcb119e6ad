"""What a cell names, and what a formula says."""

import pytest

from e2cnn_hf.reports.tables.parties import Parties, names_in
from e2cnn_hf.reports.tables.places import city_of
from e2cnn_hf.reports.tables.statements import Role

QINGSONG, BAILU = "成都青松电子有限公司", "白鹭汽车股份有限公司"


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        (f"1.{BAILU}¹⁴", [BAILU]),
        (f"{BAILU}8", [BAILU]),
        (f"{BAILU}(以下简称“白鹭”)*", [BAILU]),
        (f"{BAILU}及其子公司", [f"{BAILU}及其子公司"]),
        (f"{BAILU}\n{QINGSONG}", [BAILU, QINGSONG]),
        ("白鹭汽车股份\n有限公司", [BAILU]),
        ("苏州远航投资中心（有限合伙）", ["苏州远航投资中心（有限合伙）"]),
        ("Egret Co., Ltd.", ["Egret Co., Ltd."]),
        ("YU WANG（王瑀）", ["YU WANG（王瑀）"]),
        ("全国社保基金一一七组合", ["全国社保基金一一七组合"]),
        ("沈知远和顾清河", ["沈知远", "顾清河"]),
        ("沈知远 顾清河", ["沈知远", "顾清河"]),
        ("沈氏家族（沈知远、顾清河）", ["沈知远", "顾清河"]),
        ("沈知远及其关系密切的家庭成员", ["沈知远"]),
        (f"{BAILU}\n－白鹭成长基金", [f"{BAILU}－白鹭成长基金"]),
        ("江南大学\n商学院", ["江南大学商学院"]),
        (f"合营企业：{QINGSONG}(青松电子)", [QINGSONG]),
        ("远航电子公司", ["远航电子公司"]),
        ("江南职业经理人协会", ["江南职业经理人协会"]),
        ("远航控股之子公司", []),
        ("沈知远先生和顾清和女士", ["沈知远", "顾清和"]),
        *(
            (cell, [])
            for cell in (
                "合 计",
                "不适用",
                "第一名",
                "客户A",
                "--",
                "其他",
                "一、联营企业",
                "各省邮政公司",
                "公司一",
                "12.5",
            )
        ),
    ],
)
def test_the_names_in_a_cell(cell, names):
    assert names_in(cell) == names


@pytest.mark.parametrize(
    ("address", "city"),
    [
        ("中华人民共和国广东省深圳市罗湖区1号", "深圳市"),
        ("北京市海淀区", "北京市"),
        ("中国(上海)自由贸易试验区张江路", "上海"),
        ("江苏无锡", "无锡"),
        ("苏州工业园区星湖街", "苏州"),
        ("吉林市", "吉林市"),
        ("內蒙古自治區包頭市青山區", "包頭市"),
        ("德国", "德国"),
        ("某某路1号", None),
        ("四川省甘孜州巴塘县竹巴龙乡", "甘孜州"),
        ("江苏省苏州市昆山市", "苏州市"),
    ],
)
def test_the_city_of_an_address(address, city):
    assert city_of(address) == city


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("本行控股股东、实际控制人为财政部。", ["财政部"]),
        ("公司实际控制人为沈知远、顾清和夫妇及其子沈小远。", ["沈知远", "顾清和", "沈小远"]),
        ("公司的实际控制人为沈知远、陆行舟二人。", ["沈知远", "陆行舟"]),
        (f"{BAILU}为公司控股股东，沈知远为公司实际控制人。", ["沈知远"]),
        ("公司无控股股东，实际控制人为沈知远。", ["沈知远"]),
        ("沈知远与陆行舟系兄弟，为公司共同实际控制人。", ["沈知远", "陆行舟"]),
        ("公司实际控制人为沈知远，不存在实际控制人发生变更的情况。", ["沈知远"]),
        (f"{BAILU}持有公司四成股份，沈知远持有其八成股权，为公司实际控制人。", []),
        ("顾清和系公司实际控制人沈知远之妻。", []),
        ("本次权益变动前，公司实际控制人为陆行舟。", []),
        (f"本行第一大股东为{BAILU}，该公司无实际控制人。", []),
        ("公司无控股股东且无实际控制人。", None),
    ],
)
def test_whom_a_formula_names_as_the_controller(sentence, names):
    """`None` is the statement that there is none."""
    role = Role("实际控制人")
    assert (role.holders(sentence, Parties({})), role.is_denied(sentence)) == (names or [], names is None)
