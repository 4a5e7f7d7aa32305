"""How much one import may hold. docs/import-and-export.md states these."""

from sheets.rules.refusal import Refused

MB = 1024 * 1024
TABLE_BYTES = 10 * MB
UNPACKED_BYTES = 50 * MB
JSON_BYTES = 100 * MB
# An empty object is two bytes in a file and many more in memory. Our files have far fewer.
JSON_CONTAINERS = JSON_BYTES // 25
SHEETS = 2000
CELLS = 2_000_000


def check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise Refused("", f"{what} is over {most // MB} MB, the most that can be imported.")


def too_many_sheets() -> Refused:
    return Refused("", f"An import holds at most {SHEETS:,} sheets. Split this into smaller files.")
