from django.db.models import F, QuerySet

from sheets.access import Permit
from sheets.models import Entry
from sheets.sight import seen_entries


def entries_of(permit: Permit, *, before: int | None = None) -> QuerySet[Entry]:
    """The log that a permit opens, newest first: its sheet's, or else its campaign's."""
    # A sheet's log is ordered by the mention's column, whose index makes its length cost nothing.
    entries, place = (
        (Entry.objects.filter(mentions__sheet=permit.sheet), "mentions__entry_id")
        if permit.sheet
        else (Entry.objects.filter(campaign=permit.campaign), "pk")
    )
    # Outside a campaign a sheet's log needs no entry left out, and the filter is slow.
    if permit.campaign:
        entries = entries.filter(seen_entries(permit))
    placed = entries.alias(place=F(place)).order_by("-place")
    return placed if before is None else placed.filter(place__lt=before)
