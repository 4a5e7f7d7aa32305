"""Bytes to text and JSON, however an editor or a shell saved them."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any

from sheets.rules.refusal import Refused


def decode_lines(source: Any) -> Iterator[str]:
    """Lines of a buffered binary file, each as soon as it arrives."""
    encoding = _wide_encoding(source.peek(4)[:4])
    # Latin-1 passes bytes through, so that one line's encoding can't spoil the others.
    for line in io.TextIOWrapper(source, encoding or "latin-1", errors="replace"):
        yield (line if encoding else _narrow(line.encode("latin-1"))).removeprefix("\ufeff")


def decode_text(content: bytes) -> str:
    """A whole file, whose first character may be anything."""
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = content.decode("utf-32", errors="replace")
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        # Without a mark, UTF-16 shows in the zeros beside its separators and digits.
        start = content[:2000]
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > max(1, len(start) // 10):
            text = content.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
        else:
            text = _narrow(content.removeprefix(codecs.BOM_UTF8))
    return text.lstrip("\ufeff")


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        is_one_line = "\n" not in text.strip()
        line = f"line {error.lineno}, character {error.colno}"
        where = f"character {error.pos + 1}" if is_one_line else line
        raise Refused("", f"This isn’t JSON: {error.msg}, at {where}.") from None
    except (RecursionError, ValueError):
        raise Refused("", "This JSON is nested too deeply, or has a number too long.") from None


def _wide_encoding(start: bytes) -> str | None:
    # JSON opens with an ASCII character. Without one, a mark is just a bad first line.
    if start[:2] in {codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE} and (0 in start or not start[2:]):
        return "utf-16"
    if start[1::2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if start[::2] == b"\0\0" else None


def _narrow(raw: bytes) -> str:
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
