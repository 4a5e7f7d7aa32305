"""A page of a sheet's or a campaign's log, as one viewer sees it."""

from collections.abc import Iterable
from dataclasses import dataclass

from sheets.access import Permit
from sheets.journal.lines import LogLine, lines_of
from sheets.journal.reading import newest_entries
from sheets.journal.writing import Answer
from sheets.models import Sheet
from sheets.pages.log_folds import Fold, first_page, folded

NEWEST = 5
# Enough to reach a mistake of three turns ago.
NEWEST_AT_TABLE = 12
PAGE = 20
# Turns are folded, so a page has room for this many beside each other entry.
TURNS_TO_AN_ENTRY = 2


@dataclass(frozen=True)
class LogPage:
    lines: list[LogLine]
    is_newest: bool
    older_than: int | None

    @property
    def latest(self) -> LogLine | None:
        """The one that is shown unfolded."""
        return self.lines[0] if self.lines and self.is_newest else None

    @property
    def earlier(self) -> list[LogLine | Fold]:
        return folded(self.lines[1:] if self.is_newest else self.lines)


def log_page(permit: Permit, opened: str, known: Iterable[Sheet] = ()) -> LogPage:
    """`opened` may be `log:<id>`, for the entries before that one."""
    before = entry_id_in(opened.removeprefix("log:")) if opened.startswith("log:") else None
    size = PAGE if before is not None else NEWEST if permit.sheet else NEWEST_AT_TABLE
    most = size * (1 + TURNS_TO_AN_ENTRY)
    found = newest_entries(permit, most + 1, before=before)
    shown = first_page(found[:most], size)
    older_than = shown[-1].pk if len(found) > len(shown) else None
    return LogPage(lines_of(permit, shown, known), before is None, older_than)


def entry_id_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 19 else None


def notice_of(log: LogPage, answer: Answer | None) -> LogLine | None:
    """The entry that a write made. With `if_followed`, only when more came of it than was typed."""
    line = next((x for x in log.lines if answer and x.entry.pk == answer.get("entry")), None)
    return None if line and answer and answer.get("if_followed") and not line.story.steps else line


def whose(line: LogLine) -> str:
    return f"{line.who}: " if line.who else ""


def heading(line: LogLine, own_name: str = "") -> str:
    """A phone's one line has no room for the name of the sheet that it is on, as the attacker."""
    return whose(line).removeprefix(f"{own_name} → ") + line.story.title


def aside(line: LogLine) -> str:
    """What follows the author and the time."""
    replayed = ["played again"] if line.entry.story.get("replayed") else []
    secret = ["GMs only"] if line.entry.is_for_gms else []
    return "".join(
        f" · {text}" for text in [*secret, *replayed, *(s.text for s in line.story.shifts)]
    )


def in_brief(line: LogLine) -> str:
    """One line under the heading: what changed, or else how the working began."""
    steps = line.story.shifts or line.story.steps[:1]
    return " · ".join(step.text for step in steps) or line.author
