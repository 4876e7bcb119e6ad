"""DuIE's relations and types, and the part of them that the paper uses."""

PAPER_RELATIONS = frozenset(
    "出品公司 国籍 出生地 民族 出生日期 毕业院校 歌手 所属专辑 作词 作曲 连载网站 作者 出版社 主演 导演 上映时间 成立日期".split()  # noqa: E501
)
RENAMED_TYPES = {"书籍": "图书作品", "Date": "日期", "Text": "文本"}
# For a relation of the user's own, in the form that has no types.
ANY_TYPE = "实体"

# DuIE 1.0: subject type -> relation -> object type.
_SCHEMA = {
    "人物": {
        "祖籍": "地点",
        "出生地": "地点",
        "出生日期": "日期",
        "国籍": "国家",
        "民族": "文本",
        "身高": "Number",
        "毕业院校": "学校",
        **dict.fromkeys(("父亲", "母亲", "丈夫", "妻子"), "人物"),
    },
    "历史人物": dict.fromkeys(("字", "号", "朝代"), "文本"),
    "影视作品": {
        "出品公司": "企业",
        "上映时间": "日期",
        "改编自": "作品",
        **dict.fromkeys(("导演", "主演", "编剧", "制片人"), "人物"),
    },
    "电视综艺": dict.fromkeys(("主持人", "嘉宾"), "人物"),
    "歌曲": {"所属专辑": "音乐专辑", **dict.fromkeys(("歌手", "作词", "作曲"), "人物")},
    "图书作品": {"作者": "人物", "出版社": "出版社"},
    "网络小说": {"连载网站": "网站", "主角": "人物"},
    "企业": {"总部地点": "地点", "注册资本": "Number", "董事长": "人物", "创始人": "人物"},
    "机构": {"简称": "文本", "成立日期": "日期", "占地面积": "Number"},
    "行政区": {"面积": "Number", "人口数量": "Number", "邮政编码": "文本", "气候": "气候"},
    "国家": {"首都": "城市", "官方语言": "语言"},
    "地点": {"海拔": "Number"},
    "景点": {"所在城市": "城市"},
    "学科专业": {"修业年限": "Number", "专业代码": "文本"},
    "生物": {"目": "目"},
}
_TYPES = {relation: (subject, object_) for subject, objects in _SCHEMA.items() for relation, object_ in objects.items()}


def types_of(subject: str, relation: str) -> tuple[str, str]:
    """The types of a triple that was given without them."""
    # The one relation with two kinds of subject.
    if relation == "成立日期" and any(word in subject for word in ("公司", "集团", "厂")):
        return "企业", "日期"
    return _TYPES.get(relation, (ANY_TYPE, ANY_TYPE))
