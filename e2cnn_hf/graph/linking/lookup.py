"""What a user may call a node: any of its names, a stock code, its id, or a name and an issuer, as 张伟@远航科技."""

import re
from sqlite3 import Row

from ...reports.stock_codes import MAINLAND_DIGITS
from ...text.names import is_generic, is_issuer_word, name_key
from ..store.database import Store, as_json
from .registered_names import company_key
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
    code = re.fullmatch(r"([0-9]{1,6})(?:\.(?:sh|sz|bj|hk))?", key)
    keys = [text.strip(), company_key(text), *([stock_key(code[1])] if code else [])]
    if code and not (key.startswith("0") or key.endswith("hk")):  # A spreadsheet drops a code's leading zeros.
        keys.append(stock_key(code[1].zfill(MAINLAND_DIGITS)))
    query = f"{_COLUMNS} WHERE (name_key = ? OR key IN (SELECT value FROM json_each(?))) AND +key != ''"
    return store.execute(query, (key, as_json(list(filter(None, keys))))).fetchall()
