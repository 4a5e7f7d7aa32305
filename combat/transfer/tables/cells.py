"""One cell's text as a value, however a person or a spreadsheet spelled it."""

import re
import unicodedata

from combat.transfer.tables.columns import Column, folded
from sheets.rules.refusal import quoted
from sheets.rules.values import plain_signs, read_whole
from sheets.rules.words import label

YES = {"yes", "y", "true", "t", "x", "1", "on", "✓", "✔", "☑", "✅", "wahr", "vrai", "verdadero"}
NO = {"no", "n", "false", "f", "0", "off", "☐", "falsch", "faux", "falso"}
_NOTHING = {"", "-", "--", "n/a", "na", "none", "null"}
FORMULA_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?)")
_OTHER_WORDS = {
    "armour": "armor",
    "jewellery": "jewelry",
    "ring": "left_ring",
    "torso": "chest",
    "gear": "item",
    "pc": "character",
    "npc": "creature",
    "monster": "creature",
}
# What a spreadsheet would run as a formula, after any apostrophes that are part of the text.
_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(text: str) -> str:
    """A leading apostrophe keeps a cell as text."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_cell(text: str, column: Column) -> object:
    """None is an empty cell."""
    if column.form is str and not column.choices:
        return text or None
    word = plain_signs(unicodedata.normalize("NFKC", text)).casefold()
    if word in _NOTHING:
        return None
    if FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"This holds the spreadsheet’s error {text}. Mend its formula.")
    if column.choices:
        return _choice(text, column.choices)
    return _yes_or_no(text, word) if column.form is bool else _number(text, word)


def _choice(text: str, choices: tuple[str, ...]) -> str:
    word = folded(text)
    for choice in choices:
        if word.removesuffix("s") == folded(choice).removesuffix("s"):
            return choice
    if _OTHER_WORDS.get(word) in choices:
        return _OTHER_WORDS[word]
    listed = ", ".join(label(choice).lower() for choice in choices)
    raise ValueError(f"{quoted(text)} isn’t one of: {listed}.")


def _yes_or_no(text: str, word: str) -> bool:
    word = word.removesuffix(".0").removesuffix("\ufe0f")
    if word not in YES | NO:
        raise ValueError(f"{quoted(text)} isn’t yes or no.")
    return word in YES


def _number(text: str, word: str) -> int:
    if negative := re.fullmatch(r"\((\d[\d,. ]*)\)|(\d[\d,. ]*)-", word):
        word = f"-{negative[1] or negative[2]}"
    word = re.sub(r",0{1,2}$", "", word)
    if re.fullmatch(r"[+-]?\d{1,3}([ '’]\d{3})+(\.0+)?", word):
        word = re.sub(r"[ '’]", "", word)
    if re.fullmatch(r"[+-]?\d{1,3}(\.\d{3})+", word):
        raise ValueError(f"{quoted(text)} could mean thousands or a fraction. Leave out the point.")
    is_scientific = re.fullmatch(r"[+-]?\d([.,]\d+)?e[+-]?\d\d?", word)
    try:
        return read_whole(float(word.replace(",", ".")) if is_scientific else word)
    except ValueError:
        raise ValueError(f"{quoted(text)} isn’t a whole number.") from None
