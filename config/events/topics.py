"""What a page can watch. A topic's name is its kind and a handle, as in `campaign:UUID`."""

from collections.abc import Callable, Collection
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from sheets.access import Level, campaign_seat, sheet_grant
from sheets.models import Campaign, Sheet, User

# The oldest SQLite that Django supports takes 999 values in a query.
BATCH = 900


class Kind(NamedTuple):
    model: type[Sheet | Campaign]
    # The row whose revision counts, if this visitor may see it.
    find: Callable[[User | None, str], Sheet | Campaign]


KINDS = {
    "sheet": Kind(Sheet, lambda user, handle: sheet_grant(user, handle, Level.VIEW).sheet),
    "campaign": Kind(Campaign, lambda user, handle: campaign_seat(user, UUID(handle)).campaign),
}


class Row(NamedTuple):
    kind: str
    pk: UUID


class Topic(NamedTuple):
    row: Row
    revision: int


def topic_named(name: str, user: User | None) -> Topic | None:
    """None for a topic that is hidden, gone or misspelt: a visitor can't tell which."""
    kind, _, handle = name.partition(":")
    if kind not in KINDS:
        return None
    try:
        found = KINDS[kind].find(user, handle)
    except (Http404, PermissionDenied, ValueError):
        return None
    return Topic(Row(kind, found.pk), found.revision)


def revisions_of(rows: Collection[Row]) -> dict[Row, int | None]:
    """A deleted row has None."""
    revisions: dict[Row, int | None] = dict.fromkeys(rows)
    for name, kind in KINDS.items():
        keys = [row.pk for row in rows if row.kind == name]
        for start in range(0, len(keys), BATCH):
            batch = kind.model.objects.filter(pk__in=keys[start : start + BATCH])
            for pk, revision in batch.values_list("pk", "revision"):
                revisions[Row(name, pk)] = revision
    return revisions
