"""A page of a sheet's or a campaign's log, as one viewer sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, prefetch_related_objects

from sheets.access import Permit
from sheets.journal.reading import entries_of
from sheets.journal.undo import may_undo
from sheets.journal.writing import Answer
from sheets.models import Entry, Membership, Mention
from sheets.rules.telling import Story
from sheets.sight import name_as_seen, sight_of, story_as_seen

NEWEST = 5
# Enough to reach a mistake of three turns ago.
NEWEST_AT_TABLE = 12
PAGE = 20
MOST_NAMED = 3


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    story: Story
    author: str
    # The other sheets in it, such as "Ogre → Tam".
    who: str
    can_undo: bool

    @property
    def when(self) -> str:
        """The page's script puts this in the reader's own time zone."""
        return f"{self.entry.at:%H:%M} UTC"


@dataclass(frozen=True)
class LogPage:
    lines: list[LogLine]
    is_newest: bool
    older_than: int | None


def log_page(permit: Permit, opened: str) -> LogPage:
    """`opened` may be `log:<id>`, for the entries before that one."""
    before = opened.removeprefix("log:")
    is_newest = not (opened.startswith("log:") and before.isdecimal() and len(before) < 19)
    size = (NEWEST if permit.sheet else NEWEST_AT_TABLE) if is_newest else PAGE
    entries = entries_of(permit, before=None if is_newest else int(before))
    found = list(entries.select_related("author")[: size + 1])
    older_than = found[size - 1].pk if len(found) > size else None
    return LogPage(lines_of(permit, found[:size]), is_newest, older_than)


def lines_of(permit: Permit, entries: Sequence[Entry]) -> list[LogLine]:
    mentions = Mention.objects.select_related("sheet").defer("sheet__notes", "sheet__gm_notes")
    prefetch_related_objects(entries, Prefetch("mentions", mentions.order_by("pk")))
    nicknames = _nicknames(permit, entries)
    return [
        LogLine(
            entry,
            story_as_seen(permit, entry, [m.sheet for m in entry.mentions.all()]),
            _author(permit, entry, nicknames),
            _who(permit, entry),
            may_undo(permit, entry),
        )
        for entry in entries
    ]


def notice_of(log: LogPage, answer: Answer | None) -> LogLine | None:
    """The entry that a write made. With `if_followed`, only when more came of it than was typed."""
    line = next((x for x in log.lines if answer and x.entry.pk == answer.get("entry")), None)
    return None if line and answer and answer.get("if_followed") and not line.story.steps else line


def _nicknames(permit: Permit, entries: Sequence[Entry]) -> dict[int, str]:
    others = {e.author.pk for e in entries if e.author and e.author != permit.user}
    if not others or permit.campaign is None:
        return {}
    members = Membership.objects.filter(campaign=permit.campaign, user_id__in=others)
    return dict(members.values_list("user_id", "nickname"))


def _author(permit: Permit, entry: Entry, nicknames: dict[int, str]) -> str:
    if imported_name := entry.story.get("author"):
        return "A player" if permit.link else str(imported_name)
    if entry.author is None:
        return "Someone with a link" if entry.by_link else "Someone who has left"
    if entry.author == permit.user:
        return "You"
    # A share link's holder is a stranger, and isn't told the name that someone logs in with.
    unnamed = "A player" if permit.link else str(entry.author)
    return nicknames.get(entry.author.pk, unnamed) + " (by link)" * entry.by_link


def _who(permit: Permit, entry: Entry) -> str:
    # An imported entry keeps the names of sheets that weren't in its file.
    if permit.is_gm and (imported_names := entry.story.get("who")):
        return str(imported_names)
    mentions = entry.mentions.all()
    if entry.of_table or [mention.sheet for mention in mentions] == [permit.sheet]:
        return ""
    sources = [name_as_seen(permit, m.sheet) for m in mentions if m.is_source]
    seen = [m.sheet for m in mentions if not m.is_source and sight_of(permit, m.sheet)]
    targets = [sheet.title for sheet in seen[:MOST_NAMED]]
    if len(seen) > MOST_NAMED:
        targets[-1] += f" and {len(seen) - MOST_NAMED} more"
    return " → ".join(filter(None, (", ".join(sources), ", ".join(targets))))
