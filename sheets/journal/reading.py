"""Queries for the entries that a viewer may read, and the sheets that they mention."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from sheets.access import Permit
from sheets.access.visibility import in_audience, seen_entries
from sheets.models import Change, Entry, Mention, Sheet
from sheets.models.journal import ErasedMention

# Annotated so that finding their mentions takes fewer queries. Every live page starts from one.
_FOR_A_PAGE = (
    Entry.objects.select_related("author")
    .defer("plan")
    .annotate(has_erased=Exists(ErasedMention.objects.filter(entry=OuterRef("pk"))))
)
# An entry in a sheet's log tells of others if it has a source, or a second mention.
_OTHERS = Mention.objects.filter(Q(is_source=True) | Q(entry__mentions__gt=F("pk")))
_FOR_A_SHEET = _FOR_A_PAGE.annotate(has_others=Exists(_OTHERS.filter(entry=OuterRef("pk"))))


class Mentioned(NamedTuple):
    sheet: Sheet
    is_source: bool


def entries_of(
    permit: Permit, *, before: int | None = None, only: Q | None = None
) -> QuerySet[Entry]:
    """Newest first: its sheet's, or else its campaign's. `only` is tested before who may see it."""
    return _log_of(permit, Entry.objects.filter(only or Q()), before)


def newest_entries(permit: Permit, count: int, *, before: int | None = None) -> list[Entry]:
    return list(_log_of(permit, _FOR_A_SHEET if permit.sheet else _FOR_A_PAGE, before)[:count])


def _log_of(permit: Permit, among: QuerySet[Entry], before: int | None) -> QuerySet[Entry]:
    sheet, campaign = permit.sheet, permit.campaign
    # A sheet's log is ordered by the mention's column, whose index makes its length cost nothing.
    entries, place = (
        (among.filter(mentions__sheet=sheet), "mentions__entry_id")
        if sheet
        else (among.filter(campaign=campaign), "pk")
    )
    if sheet or not permit.is_gm:
        entries = entries.filter(in_audience(permit))
    if campaign and not permit.is_gm:
        user = permit.user.pk if permit.user else None
        linked = sheet.pk if sheet and permit.link else None
        entries = entries.filter(seen_entries(campaign.pk, user, linked))
    placed = entries.alias(place=F(place)).order_by("-place")
    return placed if before is None else placed.filter(place__lt=before)


def mentions_in_log(
    permit: Permit, entries: Sequence[Entry], known: Iterable[Sheet] = ()
) -> list[list[Mentioned]]:
    """As `mentions_in`. A page of a sheet's log that is about nobody else costs no query."""
    if permit.sheet is None:
        return mentions_in(entries, known)
    if any(getattr(e, "has_others", True) or getattr(e, "has_erased", True) for e in entries):
        return mentions_in(entries, [permit.sheet])
    return [[Mentioned(permit.sheet, is_source=False)] for _ in entries]


def mentions_in(entries: Sequence[Entry], known: Iterable[Sheet] = ()) -> list[list[Mentioned]]:
    """A list for each entry, erased sheets included. The `known` sheets aren't read again."""
    with_erased = [entry.pk for entry in entries if getattr(entry, "has_erased", True)]
    of_entries = Mention.objects.filter(entry__in=[entry.pk for entry in entries])
    found = of_entries.values_list("pk", "entry", "sheet", "is_source")
    sheets = {sheet.pk: sheet for sheet in known}
    if unknown := {sheet for _, _, sheet, _ in found} - sheets.keys():
        sheets |= Sheet.objects.defer("notes", "gm_notes").in_bulk(unknown)
    # A sheet may have been erased between the queries.
    ranked = {
        rank: (entry, Mentioned(sheets[sheet], is_source))
        for rank, entry, sheet, is_source in found
        if sheet in sheets
    }
    for erased in ErasedMention.objects.filter(entry__in=with_erased):
        ranked[erased.rank] = erased.entry_id, Mentioned(erased.as_sheet(), erased.is_source)
    mentions: dict[int, list[Mentioned]] = {entry.pk: [] for entry in entries}
    for _, (entry, mention) in sorted(ranked.items()):
        mentions[entry].append(mention)
    return [mentions[entry.pk] for entry in entries]


def load_changes(entries: Sequence[Entry]) -> None:
    """Fill in what `changes_of` gives, for many entries in one query."""
    found: dict[int, list[Any]] = {entry.pk: [] for entry in entries}
    changes = Change.objects.filter(entry__in=entries).order_by("pk")
    for entry_id, *change in changes.values_list(
        "entry", "model", "row", "field", "before", "after"
    ):
        found[entry_id].append(change)
    for entry in entries:
        vars(entry)["_changes"] = found[entry.pk]
