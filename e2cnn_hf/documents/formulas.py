r"""Turns back into text what converters write as TeX: mostly figures and signs, as in `$2 2 . 2 7 \%$`."""

import re

_FORMULA = re.compile(r"\$\$([^$]{1,2000})\$\$|(?<![\\A-Z])\$([^$\n㐀-鿿，。、]{1,500})\$")
_TEX = re.compile(r"[\\^_{]")
_CIRCLED = re.compile(r"\\textcircled\s*\{\s*([1-9])\s*\}")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)|[{}^_\s~]")
_SIGNS = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "mu": "μ", "pi": "π", "Omega": "Ω",
    "times": "×", "div": "÷", "pm": "±", "cdot": "·", "sim": "~", "approx": "≈", "circ": "°", "prime": "′",
    "le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "neq": "≠", "rightarrow": "→",
    "surd": "√", "checkmark": "√", "square": "□", "Box": "□", "boxtimes": "☒", "bullet": "•",
    "circledcirc": "◎", "textregistered": "®", "circledR": "®", "textperthousand": "‰",
    "%": "%", "&": "&", "#": "#", "$": "$", "_": "_",
}  # fmt: skip
_FRACTION = re.compile(r"\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")


def without_formulas(text: str) -> str:
    return _FORMULA.sub(_as_text, text) if "$" in text else text


def _as_text(formula: re.Match[str]) -> str:
    tex = formula[1] or formula[2]
    opens_an_amount = formula.string[formula.end() : formula.end() + 1].isdigit()
    if opens_an_amount and not _TEX.search(tex):  # as in $5-$8
        return formula[0]
    tex = _CIRCLED.sub(lambda number: chr(ord("①") + int(number[1]) - 1), tex)
    return _COMMAND.sub(lambda command: _SIGNS.get(command[1], ""), _FRACTION.sub(r"\1/\2", tex))
