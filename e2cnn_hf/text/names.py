"""What a name is: an organisation's registered name, a short name, a person's, and where one starts and ends.

The tables are in folded form, so they match any case or width and traditional characters. Names keep their spelling.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .folding import fold, fold_character
from .issuer_words import ISSUER_WORDS

LONGEST_FULL_NAME = 100
LONGEST_SHORT_NAME = 20
SHORTEST_NAME = 2

# A registered name ends with one of these, and only a branch can follow.
_COMPANY_FORMS = "有限公司 责任公司 股份公司 （有限合伙） （普通合伙） （特殊普通合伙） （特殊有限合伙）"
# These end one too, unless it goes on: 研究院 is also found in …研究院有限公司.
_OTHER_FORMS = """
    总公司 集团公司 合伙企业 株式会社 事务所 交易所 大学 学院 研究院 研究所 科学院 设计院 委员会 管理局 监管局
    管理总局 人民政府 人民银行 基金会 合作社 合作联社 信用联社 联合社
"""
_ISSUERS_FORMS = ("公司", "株式会社", "联社", "联合社")
_BRANCH_FORMS = "分公司 分行 支行 分所 营业部"
_LATIN_FORMS = ("limited", "ltd", "gmbh", "corporation", "incorporated", "limited liability company")
# These count only as words of their own: zinc is no company.
_SHORT_LATIN_FORMS = "inc llc llp l.p lp corp plc ag s.a b.v n.v s.r.l s.p.a s.a.s kft bhd"

# Any few of the first before one of the second stand for somebody without naming them.
_VAGUE_WORDS = """
    本 我 该 贵 各 其 原 其他 上述 部分 一家 下属 附属 所属 全资 控股 参股 联营 合营 合资 关联 上市 挂牌 公众 标的
    目标 项目 集团 股份 有限 责任 子 孙 母 分 总 第一大 会计师 律师 证券
"""
_VAGUE_HEADS = "公司 企业 集团 银行 行 司 股东 实际控制人 发行人 申请人 关联方 客户 供应商 合伙企业 事务所 交易所 我们"

# No name holds one of these before its legal form.
_NEVER_IN_A_NAME = """
    公司 股东 控制人 关联方 关联人 发行人 本行 本集团 董事会 核数师 审计师 供应商 原告 被告 申请人 债权人 债务人
    发包人 投资者 合营企业 联营企业 下属企业 参股企业 合伙） 关于 持有 设立 成立 前身 更名 原名 名为 名称 简介 情况
    概况 旗下 下属 所属 以及 的
"""
_NAMES_WITH_SUCH_WORDS = ("美的",)
# Nearly none holds one of these, so in a sentence a name starts after it.
_BEFORE_A_NAME = """
    客户 第三方 业主 合伙人 厂家 收购 取得 转让给 转让予 受让 出售 处置 增资 参股 入股 注销 并表 吸收合并 购买 引入 承接
    新增 起诉 委托 通过 收到 审计了 聘请 聘任 续聘 变更 符合 包括 根据 同意 批准 授权 作为 成为 属于 现任 曾任 历任
    兼任 担任 任职 就职 月任 年任 今任 起任 与
"""
# These may stand before a name or within it: 和 is in 协和, 系 in 系统 and 日 in 日化.
_SELDOM_FIRST = (
    "和 及 由 向 为 系 是 对 将 了 在 于 经 从 给 以 即 因 让 诉 据 就 被 把 任 拟 指 如 自 原 日 月 年 投资 转让 合并"
)
_MAYBE_BEFORE_A_NAME = f"{_SELDOM_FIRST} 同 企业 联合 单位 机构 平台"
_CONJUNCTIONS = ("和", "及", "与")
# Most registered names start with a place.
_PLACES = """
    中国 北京 上海 天津 重庆 香港 澳门 台湾 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南
    广东 海南 四川 贵州 云南 陕西 甘肃 青海 内蒙古 广西 西藏 宁夏 新疆 深圳 广州 杭州 宁波 南京 苏州 无锡 常州 武汉
    成都 西安 青岛 厦门 大连 沈阳 长春 哈尔滨 济南 郑州 长沙 合肥 福州 南昌 昆明 贵阳 南宁 兰州 太原 石家庄 珠海 东莞
    佛山 美国 日本 德国 韩国 英国 法国 新加坡
"""
# A brand may stand before the place, as in 远航云南水电有限公司.
_LONGEST_BRAND = 4

_SURNAMES = """
    王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆
    汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易
    乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙
    鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬
    师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻
    位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母
    裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由萧
    洪赖丘钮郦忻励竺寿贝茆宓酆过代宦承郇
"""
_DOUBLE_SURNAMES = "欧阳 司马 上官 诸葛 皇甫 司徒 东方 夏侯 慕容 令狐 尉迟 宇文 长孙 端木 申屠 濮阳 淳于 闾丘"
_HONORIFICS = "先生 女士 小姐 博士 教授"
# Words of reports that start as a person's name would.
_NOT_PERSONS = """
    董事 监事 高管 高级 经理 任职 任期 简历 简介 情况 公司 单位 金额 时间 方式 项目 管理 成员 关系 关联 常务 党委 国籍
    计划 相关 原因 方案 应用 信息 其他 合计 全部 全体 国有 银行 支行 学院 大学 中心 集团
"""


def any_of(words: str | Iterable[str]) -> str:
    """A pattern for the longest of `words` that fits. One string lists them with spaces between."""
    listed = words.split() if isinstance(words, str) else words
    return f"(?:{'|'.join(map(re.escape, sorted(listed, key=len, reverse=True)))})"


_LETTER = r"[^\W_]"
_NAME_PART = rf"(?:{_LETTER}|[&·\-+]|（{_LETTER}{{1,10}}）|(?<=[a-z0-9]) (?=[a-z0-9]))"
_NAME_RUN = re.compile(rf"(?!（){_NAME_PART}*+")
_FORM = re.compile(any_of(f"{_COMPANY_FORMS} {_OTHER_FORMS}"))
_COMPANY_FORM = re.compile(any_of(_COMPANY_FORMS))
_BRANCH = re.compile(rf"(?!{any_of(_SELDOM_FIRST)}|与){_LETTER}{{{SHORTEST_NAME},10}}?{any_of(_BRANCH_FORMS)}")
_LAST_FORM = re.compile(f"(?:{_COMPANY_FORM.pattern}{_BRANCH.pattern}|{_FORM.pattern}+)$")
_LATIN_NAME = re.compile(
    rf"[a-z0-9][ -~，（）]+(?:{any_of(_LATIN_FORMS)}|(?<![a-z]){any_of(_SHORT_LATIN_FORMS)})(?![a-z])\.?"
)
_GENERIC = re.compile(f"{any_of(_VAGUE_WORDS)}{{0,4}}{any_of(_VAGUE_HEADS)}")
_UNLESS_A_NAME = "".join(f"(?<!{name})" for name in _NAMES_WITH_SUCH_WORDS)
_OUTSIDE_A_NAME = re.compile(any_of(_NEVER_IN_A_NAME) + _UNLESS_A_NAME)
_WORD_BEFORE = re.compile(any_of(f"{_NEVER_IN_A_NAME} {_BEFORE_A_NAME}") + _UNLESS_A_NAME)
_MAYBE_OUTSIDE = re.compile(any_of(_MAYBE_BEFORE_A_NAME))
_LEADING_WORDS = re.compile(rf"(?:[-①-⑳]|\d*{any_of(_SELDOM_FIRST)})*")
_PLACE = re.compile(rf"(?<!（){any_of(_PLACES)}")
_BETWEEN_NAMES = re.compile(r'[、/╱；"]|(?<![a-z.])，|，(?![ a-z])|或者?|(?<=")[和及与]|以下简称|简称')
_HAN = "[㐀-鿿𠀀-𪛟]"
_PERSON = re.compile(
    rf"{_HAN}{{2,4}}?(?={any_of(_HONORIFICS)})"
    rf"|(?:{_HAN}{{1,7}}·)+{_HAN}{{1,7}}?(?={any_of(_HONORIFICS)}|(?!{_HAN}))"
    rf"|[a-z]+(?: [a-z]+){{1,2}}(?= ?{any_of(_HONORIFICS)}|（{_HAN}{{2,3}}）$)"
    rf"|(?:{any_of(_DOUBLE_SURNAMES)}|[{''.join(_SURNAMES.split())}]) ?{_HAN}{{1,2}}(?!{_HAN})"
)
_NOT_A_PERSON = re.compile(any_of(_NOT_PERSONS))
_BEFORE_A_WHOLE_NAME = re.compile(f"(?:^|[\\W\\d]|{any_of(f'{_NEVER_IN_A_NAME} {_BEFORE_A_NAME} {_SELDOM_FIRST}')})$")
_WITH_ITS_OWN = re.compile(
    f"(?:[及和与]|连同)其|及{any_of('子公司 下属 所属 附属 分子公司 控股子公司 关联')}|等\\d*家?(?:公司|单位|人|企业)?$"
)
_SPACE_BESIDE_HAN = re.compile(r"(?<=[^\x00-\u052f]) | (?=[^\x00-\u052f])")


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing, width or traditional forms."""
    return unicodedata.normalize("NFKC", fold(name))


def tidy(name: str) -> str:
    """Without the spaces that typesetting left in it."""
    return _SPACE_BESIDE_HAN.sub("", " ".join(name.split()))


def fold_in_place(text: str) -> str:
    """Folded, with a space for what folding drops, so that an offset in it is one in `text`."""
    return "".join([fold_character(character) or " " for character in text])


def is_full_name(name: str) -> bool:
    """Whether it is a registered name, which means one organisation in any report."""
    if len(name := tidy(name)) > LONGEST_FULL_NAME or is_generic(name):
        return False
    folded = fold_in_place(name)
    has_form = _LAST_FORM.search(folded, SHORTEST_NAME) and _NAME_RUN.fullmatch(folded)
    return bool(has_form or _LATIN_NAME.fullmatch(folded))


def is_company(name: str) -> bool:
    """Whether a registered name is of a kind that can issue securities, as a firm's or a committee's is not."""
    return bool(_LATIN_NAME.fullmatch(fold_in_place(name))) or fold(name).endswith(_ISSUERS_FORMS)


def is_generic(name: str) -> bool:
    """Whether it stands for a company, such as 子公司 or 该公司, without naming one."""
    return bool(_GENERIC.fullmatch(fold(name)))


def is_issuer_word(name: str) -> bool:
    """Whether it is what a filing calls its own issuer, or its auditor does."""
    return fold(name) in (*ISSUER_WORDS, "贵公司", "贵行", "贵集团")


def without_its_own(name: str) -> str:
    """The party of …有限公司及其子公司."""
    ending = _WITH_ITS_OWN.search(fold_in_place(name), SHORTEST_NAME)
    return name[: ending.start()] if ending else name


def has_place(name: str) -> bool:
    return bool(_PLACE.search(fold(name)))


def ends_with_name(words: str, name: str) -> bool:
    """Whether `name` is the whole of the last name in folded `words`, as 青松电子 is not in 重庆青松电子."""
    return words.endswith(name) and bool(_BEFORE_A_WHOLE_NAME.search(words[-len(name) - 8 : -len(name)]))


def abbreviates(short: str, full: str) -> bool:
    """Whether the characters of `short` all stand in `full`, in their order."""
    remaining = iter(name_key(full))
    return all(character in remaining for character in name_key(short))


def listed_names(text: str) -> list[str]:
    """The short names of a list such as “青松电子”或“青松”."""
    marks = [match.span() for match in _BETWEEN_NAMES.finditer(fold_in_place(text.replace("\n", "、")))]
    starts, ends = [0, *(end for _, end in marks)], [*(start for start, _ in marks), len(text)]
    names = (tidy(text[start:end]).strip(":：'‘’*") for start, end in zip(starts, ends, strict=True))
    return [
        name for name in names if SHORTEST_NAME <= len(name) <= LONGEST_SHORT_NAME and not set(name) & set("。：《》")
    ]


def leading_full_name(text: str) -> str | None:
    """The registered name with which `text` begins, as `tidy` writes it."""
    text = tidy(text[: 2 * LONGEST_FULL_NAME])[:LONGEST_FULL_NAME]
    folded = fold_in_place(text)
    latin = _LATIN_NAME.match(folded)
    name = text[: latin.end() if latin else _end_of_name(folded)]
    return name if name and not is_generic(name) else None


def _end_of_name(folded: str) -> int:
    run = _NAME_RUN.match(folded)
    end = 0
    for form in _FORM.finditer(run[0] if run else "", SHORTEST_NAME):
        between = folded[end : form.start()]
        if _OUTSIDE_A_NAME.search(between) or (end and between.startswith(_CONJUNCTIONS)):
            break
        end = form.end()
        if _COMPANY_FORM.fullmatch(form[0]):
            branch = _BRANCH.match(folded, end)
            is_own = branch and not _OUTSIDE_A_NAME.search(branch[0].removesuffix("公司"))
            return branch.end() if branch and is_own else end
    return end


def trailing_full_name(text: str, short_names: Sequence[str] = ()) -> str | None:
    """The registered name with which `text` ends. What it is called for short helps to tell where it starts."""
    text = tidy(text[-2 * LONGEST_FULL_NAME :])[-LONGEST_FULL_NAME:]
    folded = fold_in_place(text)
    if latin := _latin_name_ending(text, folded):
        return latin
    if not (form := _LAST_FORM.search(folded)):
        return None
    start = _start_of_run(folded)
    start = max([start, *(word.end() for word in _WORD_BEFORE.finditer(folded, start, form.start()))])
    name = text[start + _start_of_name(folded[start : form.start()], short_names) :]
    return name if is_full_name(name) else None


def _latin_name_ending(text: str, folded: str) -> str | None:
    letters = len(folded) - len(re.split(f'{_HAN}[，（]?|[、。；："]', folded)[-1])
    return text[letters:] if _LATIN_NAME.fullmatch(folded, letters) else None


def _start_of_run(folded: str) -> int:
    """Where the last stretch of characters that a name may hold begins."""
    return next((run.start() for run in _NAME_RUN.finditer(folded) if run.end() == len(folded)), len(folded))


def _start_of_name(words: str, short_names: Sequence[str]) -> int:
    """Chinese has no spaces, so it is told by the word before the name, and by the place with which most begin."""
    beginnings = (fold(short)[:SHORTEST_NAME] for short in short_names if not is_generic(short))
    # The name reaches back at least to where its short form begins.
    anchor = min((at for beginning in beginnings if (at := words.rfind(beginning)) >= 0), default=None)
    reach = len(words) - SHORTEST_NAME if anchor is None else anchor
    leading = _LEADING_WORDS.match(words, 0, max(reach, 0))
    start = leading.end() if leading else 0
    after_words = [word.end() for word in _MAYBE_OUTSIDE.finditer(words, start, reach)]
    last_start = min(reach, len(words) - 2 * SHORTEST_NAME)
    places = [place.start() for place in _PLACE.finditer(words, start) if place.start() <= last_start]
    if after_a_word := [place for place in places if place in after_words]:
        return after_a_word[-1]
    if places and not start < places[0] <= start + _LONGEST_BRAND:
        return places[0]
    return start if anchor is None else max([start, *after_words])


def leading_person(text: str) -> str | None:
    """The person's name with which `text` begins, if a mark, a space or a title such as 先生 sets it off."""
    match = _PERSON.match(fold_in_place(text[:LONGEST_SHORT_NAME]))
    return tidy(text[: match.end()]) if match and not _NOT_A_PERSON.search(match[0]) else None
