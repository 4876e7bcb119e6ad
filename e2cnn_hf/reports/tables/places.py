"""The city of an address."""

import re

from ...text.names import any_of, fold_in_place, tidy
from .footnote_marks import without_marks

_MUNICIPALITIES = "北京 上海 天津 重庆"
_PROVINCES = """
    河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海
    内蒙古 广西 西藏 宁夏 新疆
"""
_COUNTRY = re.compile("(?:中华人民共和国|中国)[，· ]?")
_FREE_TRADE_ZONE = re.compile("（(..|黑龙江)）自由贸易试验区")
_MUNICIPALITY = re.compile(f"{any_of(_MUNICIPALITIES)}市?|香港|澳门")
_PROVINCE = re.compile(f"{any_of(_PROVINCES)}(?!市|藏族)(?:省|(?:壮族|回族|维吾尔)?自治区)?[，· ]?")
# As in 甘孜州巴塘县, where the word 自治州 is cut short.
_PREFECTURE = "[^\\d省市区县]{2,5}?州(?=[^\\d区路]{1,4}[县市])"
_CITY = re.compile(_PREFECTURE + "|[^\\d省区]{2,5}?[市巿]|\\D{2,12}?自治州|\\D{2,4}?(?:地区|盟|县)")
_PARK = re.compile(
    f"(\\D{{2,3}}?){any_of('工业园区 高新 经济技术开发区 经济开发区 片区 东湖新技术')}|(\\D{{2}})\\D{{2}}区"
)
_LONGEST_PLACE = 8


def city_of(address: str) -> str | None:
    """As it is printed. A short place that names no city, such as 德国, stands as it is."""
    text = without_marks(tidy(address))
    folded = fold_in_place(text)
    start = found.end() if (found := _COUNTRY.match(folded)) and found.end() < len(folded) else 0
    if found := _FREE_TRADE_ZONE.match(folded, start):
        if found[1] in _MUNICIPALITIES.split():
            return text[found.start(1) : found.end(1)]
        start = found.end()
    if found := _MUNICIPALITY.match(folded, start):
        return text[start : found.end()]
    if (province := _PROVINCE.match(folded, start)) and province.end() < len(folded):
        start = province.end()
    if found := _CITY.match(folded, start):
        return text[start : found.end()]
    if found := _PARK.match(folded, start):
        return text[start : found.end(found.lastindex or 1)]
    place = re.split(r"\d", text[start:])[0].strip()
    is_whole = place == text[start:] or re.match(r"\d{4}\s?年", text[start + len(place) :].lstrip())
    return place if is_whole and place.isalpha() and 1 < len(place) <= _LONGEST_PLACE else None
