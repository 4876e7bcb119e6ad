"""Keeps a sentence with the one that names its subject: in a biography, and after 该公司 or the like."""

import re
from collections.abc import Iterator

from .folding import fold
from .sentences import split_sentences

# A longer run of sentences has moved on from its subject.
LONGEST_PASSAGE = 1000
# How far into a sentence its subject may stand, after a date or the like.
OPENING_LENGTH = 24

_POINTING_BACK = "该公司 该子公司 该集团 该企业 该银行 该基金 上述企业 这家".split()
_PRONOUNS = "其 他 她 它 彼 该行 该所 该院 该产品 上述产品 前者 后者 对方".split()
_NOT_PRONOUNS = "其他 其它 其中 其次 其余 其实 其间 他们 她们 他人 彼此 彼时 该行业 该行为 该所得".split()
# With these a sentence has no subject of its own.
_PROFILE_OPENINGS = (
    "主营业务为 主营业务是 主营业务包括 主营业务： 主营产品 主要业务为 主要业务是 主要业务包括 主要从事 从事 "
    "主要经营范围 主要经营地 主要生产 主要产品为 主要产品是 主要产品有 主要产品包括 经营范围 业务范围 业务涵盖 "
    "注册资本 注册地 注册于 住所 总部 办公地 生产基地位于 位于 所属行业为 所处行业为 主要客户有 主要客户包括 "
    "法定代表人 成立于 控股股东为 实际控制人为 最终控制方为 股权结构： 旗下 下辖 下属企业包括 是一家"
).split()
_CAREER_OPENINGS = (
    "现任 曾任 历任 兼任 担任 出任 现为 曾为 现兼 现担任 曾担任 曾历任 曾先后 曾在 曾就职 就职 供职 任职于 毕业于"
).split()
_BIOGRAPHY_SIGNS = "先生 女士 ，男 ，女 ：男 ：女 出生 年生 月生 国籍 学历".split()
_CAREER_WORDS = (
    "任 就职 供职 工作 加入 进入 创办 创立 毕业 学历 学位 硕士 博士 本科 出生 国籍 党员 职称 董事 监事 经理 先生 女士"
).split()

_TIME = re.compile(r"(?:[\d年月日至今起自于从.\-~，]|截至|目前|同时|此外|此前|此后|现在)*")
_PERSON = re.compile(r"(?:[^，：。]{0,12}[，：])??(?P<name>[^，：。]{1,16}?)(?:先生|女士|[，：][男女][，。；])")


def split_passages(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each passage. Most are one sentence, and none runs over a blank line."""
    start = end = 0
    first = ""
    for sentence_start, sentence_end in split_sentences(text):
        sentence = fold(text[sentence_start:sentence_end])
        is_open = first and not text[end - 1].isspace() and sentence_end - start <= LONGEST_PASSAGE
        if not (is_open and (_leans_back(sentence) or _continues_biography(first, sentence))):
            if end:
                yield start, end
            start, first = sentence_start, sentence
        end = sentence_end
    if end:
        yield start, end


def _leans_back(sentence: str) -> bool:
    if any(word in sentence[:OPENING_LENGTH] for word in _POINTING_BACK):
        return True
    rest = _TIME.sub("", sentence, count=1)
    is_pronoun = rest.startswith(tuple(_PRONOUNS)) and not rest.startswith(tuple(_NOT_PRONOUNS))
    return is_pronoun or rest.startswith((*_PROFILE_OPENINGS, *_CAREER_OPENINGS))


def _continues_biography(first: str, sentence: str) -> bool:
    if not any(sign in first[: 2 * OPENING_LENGTH] for sign in _BIOGRAPHY_SIGNS):
        return False
    if person := _PERSON.match(sentence):
        # 王先生 is the same person again, and another name begins another biography.
        name = _TIME.sub("", person["name"], count=1)
        return name in first[:OPENING_LENGTH]
    return any(word in sentence for word in _CAREER_WORDS)
