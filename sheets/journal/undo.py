"""Undo restores the values that an entry recorded."""

from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from sheets import storage
from sheets.access import Permit
from sheets.journal import rows
from sheets.journal.draft import Draft, changes_of
from sheets.journal.reading import entries_of
from sheets.journal.rows import RowChange, Rows
from sheets.journal.writing import Answer, Submission, write
from sheets.models import Change, Entry, Sheet
from sheets.rules.differences import shifts
from sheets.rules.refusal import Conflict, Refused
from sheets.rules.telling import Sentence, Story
from sheets.storage import Stored

MOST_AT_ONCE = 100
UNDID = Sentence("undo", "Undid {count} entries, back to:", "Undid:")


class InTheWay(Conflict):
    """These later entries, newest first, would have to be undone too."""

    def __init__(self, entry: Entry, later: list[Entry]) -> None:
        names = "; ".join(Story.from_json(other.story).title for other in later)
        super().__init__(f"Later entries are in the way: {names}.")
        self.entry = entry
        self.later = later


def undo(
    *,
    permit: Permit,
    entry_id: int,
    along_with: Collection[int] = (),
    submission: Submission | None = None,
) -> Answer:
    """`along_with` has the later entries that the person has agreed to undo as well."""

    def work(draft: Draft[Permit]) -> Answer:
        entry = _standing_entry(draft.permit, entry_id)
        entries = _needed_to_undo(entry)
        if any(other.pk not in along_with for other in entries[:-1]):
            raise InTheWay(entry, entries[:-1])
        if not all(may_undo(draft.permit, other) for other in entries):
            raise PermissionDenied("That would change a sheet that you can’t edit. Ask the GM.")
        return {"entry": _restore(draft, entries).pk, "undone": [other.pk for other in entries]}

    return write(permit, submission, work)


def may_undo(permit: Permit, entry: Entry) -> bool:
    if entry.state != Entry.State.STANDING:
        return False
    editable = [permit.may_edit(mention.sheet) for mention in entry.mentions.all()]
    is_author = (
        permit.link is None and permit.user is not None and entry.author_id == permit.user.pk
    )
    return all(editable) or (is_author and any(editable))


def _standing_entry(permit: Permit, entry_id: int) -> Entry:
    entry = entries_of(permit).filter(pk=entry_id).first()
    if entry is None:
        raise Conflict("That entry has changed since this page showed it. Look again.")
    if entry.state == Entry.State.UNDONE:
        raise Conflict("That is already undone.")
    if entry.state == Entry.State.SEALED:
        raise Conflict("That can’t be undone.")
    return entry


def _needed_to_undo(entry: Entry) -> list[Entry]:
    """The entry and every later one in its way, newest first."""
    needed = _with_overwriters([entry])
    if not _leaves_valid_sheets(needed):
        needed = _with_culprits(entry)
    if any(other.state == Entry.State.SEALED for other in needed):
        raise Conflict("A later entry that can’t be undone is in the way. Set the values by hand.")
    return needed


def _with_overwriters(entries: Iterable[Entry]) -> list[Entry]:
    found = {entry.pk: entry for entry in entries}
    unexplored = list(found.values())
    while unexplored:
        later = _overwriters(unexplored.pop()).exclude(pk__in=found)
        for entry in later.prefetch_related("changes")[: MOST_AT_ONCE + 1]:
            found[entry.pk] = entry
            unexplored.append(entry)
        if len(found) > MOST_AT_ONCE:
            raise _too_long_ago()
    return [found[pk] for pk in sorted(found, reverse=True)]


def _overwriters(entry: Entry) -> QuerySet[Entry]:
    """Later entries that still stand, and changed a field that this one did."""
    rows_by_field: dict[tuple[str, str], list[str]] = {}
    for change in changes_of(entry):
        rows_by_field.setdefault((change.row.model, change.field), []).append(change.row.pk)
    if not rows_by_field:
        return Entry.objects.none()
    same = (
        Q(model=model, row__in=pks) & (Q(field__in=[field, ""]) if field else Q())
        for (model, field), pks in rows_by_field.items()
    )
    later = Change.objects.filter(reduce(or_, same), entry_id__gt=entry.pk)
    return Entry.objects.filter(pk__in=later.values("entry_id")).exclude(state=Entry.State.UNDONE)


def _with_culprits(entry: Entry) -> list[Entry]:
    """Take later entries, newest first, until the sheets are valid. Then drop the needless."""
    later = (
        Entry.objects.filter(mentions__sheet__in=_sheets_of([entry]), pk__gt=entry.pk)
        .filter(state=Entry.State.STANDING)
        .distinct()
        .order_by("-pk")
    )
    taken = [entry]
    for candidate in later.prefetch_related("changes")[:MOST_AT_ONCE]:
        taken.append(candidate)
        if _leaves_valid_sheets(_with_overwriters(taken)):
            break
    else:
        raise _too_long_ago()
    for candidate in taken[1:-1]:
        without = [other for other in taken if other != candidate]
        if _leaves_valid_sheets(_with_overwriters(without)):
            taken = without
    return _with_overwriters(taken)


def _too_long_ago() -> Conflict:
    return Conflict("Too much has happened since to undo that. Set the values by hand.")


def _sheets_of(entries: list[Entry]) -> list[Sheet]:
    return list(
        Sheet.objects.filter(mentions__entry__in=entries).select_related("campaign").distinct()
    )


def _reversal(entry: Entry) -> list[RowChange]:
    return [change.reversed() for change in reversed(changes_of(entry))]


def _restored(stored: Stored, entries: list[Entry]) -> Stored:
    restored: Rows = stored.rows
    for entry in entries:
        restored = rows.applied(restored, _reversal(entry))
    return storage.with_rows(stored, restored)


def _leaves_valid_sheets(entries: list[Entry]) -> bool:
    for stored in storage.load_many(_sheets_of(entries)):
        restored = _restored(stored, entries)
        try:
            if restored.value.checked(restored.rules).as_json() != restored.value.as_json():
                return False
        except Refused:
            return False
    return True


def _restore(draft: Draft[Permit], entries: list[Entry]) -> Entry:
    records = _sheets_of(entries)
    before = storage.load_many(records)
    after = [_restored(stored, entries) for stored in before]
    # A sheet goes straight to its final rows: the states on the way may break a constraint.
    for old, new in zip(before, after, strict=True):
        rows.save(rows.diff(old.rows, new.rows))
    for entry in entries:
        rows.save(change for change in _reversal(entry) if not storage.holds(change))
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(state=Entry.State.UNDONE)
    undone = Story.from_json(entries[-1].story).headline
    moved = shifts(before[0].value, after[0].value, after[0].rules) if len(before) == 1 else ()
    story = Story(
        UNDID(count=len(entries) if len(entries) > 1 else None), shifts=moved, quoted=undone
    )
    return draft.log(story, *records, sealed=True)
