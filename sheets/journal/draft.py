"""The changes that one write is making, and the entry that will record them."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import Model
from django.utils import timezone

from sheets import models, storage
from sheets.access import Grant, Seat
from sheets.journal import rows
from sheets.journal.rows import RowChange, RowId
from sheets.models import Change, Entry, Mention
from sheets.rules.sheet import Sheet
from sheets.rules.telling import Story
from sheets.storage import Stored

PermitT = TypeVar("PermitT", bound=Grant | Seat, covariant=True)
TYPING_PAUSE = timedelta(minutes=1)


class Draft(Generic[PermitT]):
    def __init__(self, permit: PermitT) -> None:
        self.permit = permit
        self.touched: set[UUID] = set()
        self._changes: list[RowChange] = []
        self._current: dict[UUID, Stored] = {}
        self._resumed: tuple[Entry, Stored] | None = None

    def open(self, record: models.Sheet) -> Stored:
        if record.pk not in self._current:
            self._current[record.pk] = storage.load(record)
        return self._current[record.pk]

    def open_all(self, records: Iterable[models.Sheet]) -> None:
        unopened = [record for record in records if record.pk not in self._current]
        self._current |= {stored.record.pk: stored for stored in storage.load_many(unopened)}

    def resume_typing(self, record: models.Sheet, field: str) -> Stored:
        """The sheet from before this person began typing in this field.

        So "1" on the way to a maximum HP of "120" lowers nothing for good.
        """
        stored = self.open(record)
        newest = record.mentions.select_related("entry").order_by("-entry_id").first()
        if newest is None or not self._continues(newest.entry, field):
            return stored
        undone = (change.reversed() for change in changes_of(newest.entry))
        earlier = replace(stored, rows=rows.applied(stored.rows, undone))
        self._resumed = newest.entry, earlier
        return earlier

    def put(self, record: models.Sheet, sheet: Sheet) -> None:
        stored = self.open(record)
        after = storage.to_rows(record, sheet, stored.rows)
        self._current[record.pk] = replace(stored, rows=after)
        self.change(rows.diff(stored.rows, after), touching=[record.pk])

    def change(self, changes: Iterable[RowChange], *, touching: Iterable[UUID] = ()) -> None:
        """Save changes to any rows, to be recorded by the next `log`."""
        if made := list(changes):
            rows.save(made)
            self._changes += made
            self.touched.update(touching)

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def has_changed(self, record: models.Sheet) -> bool:
        return record.pk in self.touched

    def log(
        self,
        story: Story,
        *about: models.Sheet,
        source: models.Sheet | None = None,
        sealed: bool = False,
        **columns: Any,
    ) -> Entry:
        """`columns` are those of `Entry`. With several sheets, each step must say whose it is."""
        if len(about) == 1 and not columns.get("of_table"):
            story = story.about(str(about[0].pk))
        entry = Entry.objects.create(
            campaign=self.permit.campaign,
            author=self.permit.user,
            by_link=self.permit.link is not None,
            state=Entry.State.SEALED if sealed else Entry.State.STANDING,
            story=story.as_json() | {"source": str(source.pk) if source else ""},
            **columns,
        )
        mentioned = ({source.pk: True} if source else {}) | {sheet.pk: False for sheet in about}
        Mention.objects.bulk_create(
            Mention(entry=entry, sheet_id=pk, is_source=is_source)
            for pk, is_source in mentioned.items()
        )
        Change.objects.bulk_create(
            Change(entry=entry, model=row.model, row=row.pk, field=field, before=old, after=new)
            for row, field, old, new in self._changes
        )
        self._changes = []
        self.touched.update(mentioned)
        return entry

    def set_columns(self, row: Model, **columns: Any) -> None:
        """Change a loaded row that isn't part of a sheet's value, so that it can be undone."""
        row_id = RowId(row._meta.label_lower, str(row.pk))
        before = {name: getattr(row, name) for name in columns}
        touching = [row.pk] if isinstance(row, models.Sheet) else []
        self.change(rows.diff({row_id: before}, {row_id: columns}), touching=touching)
        vars(row).update(columns)

    def log_edit(
        self, story: Story | None, record: models.Sheet, typed_field: str, **columns: Any
    ) -> Entry | None:
        """Log what changed, if anything did. Resumed typing replaces its earlier entry."""
        if self._resumed and self._changes:
            entry, earlier = self._resumed
            entry.delete()
            self._changes = list(rows.diff(earlier.rows, self.open(record).rows))
        if story is None or not self._changes:
            return None
        return self.log(story, record, typed_field=typed_field, **columns)

    def _continues(self, entry: Entry, field: str) -> bool:
        user, link = self.permit.user, self.permit.link
        return (
            entry.typed_field == field
            and entry.state == Entry.State.STANDING
            and (entry.author_id, entry.by_link) == (user and user.pk, link is not None)
            and timezone.now() - entry.at < TYPING_PAUSE
        )


def changes_of(entry: Entry) -> list[RowChange]:
    stored = sorted(entry.changes.all(), key=lambda change: change.pk)
    return [RowChange(RowId(c.model, c.row), c.field, c.before, c.after) for c in stored]
