"""What a user may call a node: any of its names, a stock code, its id, or a name and an issuer, as 张伟@远航科技."""

from sqlite3 import Row

from ...reports.stock_codes import MAINLAND_DIGITS
from ...text.names import is_generic, is_issuer_word, name_key
from ..store.database import Store
from .ties import stock_key

_COLUMNS = """
    SELECT DISTINCT key, node, family, is_issuers
    FROM mentions JOIN reports ON reports.id = mentions.report
"""


def mentions_called(store: Store, text: str) -> list[Row]:
    """Each with its `key`, its `node` and its report's `family`."""
    name, _, issuer = text.replace("＠", "@").rpartition("@")
    if (found := _called(store, text)) or not name:
        return found
    families = {row["family"] for row in _called(store, issuer) if row["is_issuers"]}
    return [row for row in _called(store, name) if row["family"] in families]


def _called(store: Store, text: str) -> list[Row]:
    key = name_key(text)
    if is_generic(text) or is_issuer_word(text):
        return []
    found = store.execute(f"{_COLUMNS} WHERE (name_key = ? AND key != '') OR key = ?", (key, text.strip() or None))
    code = key.removesuffix(".sh").removesuffix(".sz").removesuffix(".bj").removesuffix(".hk")
    # A spreadsheet drops a code's leading zeros.
    codes = [stock_key(code), stock_key(code.zfill(MAINLAND_DIGITS))] if code.isascii() and code.isdigit() else []
    by_code = (store.execute(f"{_COLUMNS} WHERE key = ?", (each,)).fetchall() for each in codes)
    return found.fetchall() or next(filter(None, by_code), [])
