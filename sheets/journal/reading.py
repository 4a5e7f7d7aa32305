from django.db.models import F, QuerySet

from sheets.access import Permit
from sheets.models import Entry


def entries_of(permit: Permit, *, before: int | None = None) -> QuerySet[Entry]:
    """The log that a permit opens, newest first: its sheet's, or else its campaign's."""
    if permit.sheet is None:
        entries = Entry.objects.filter(campaign=permit.campaign).alias(place=F("pk"))
    else:
        # Ordered by the mention's column, whose index makes a long log cost nothing.
        entries = Entry.objects.filter(mentions__sheet=permit.sheet)
        entries = entries.alias(place=F("mentions__entry_id"))
    return (entries if before is None else entries.filter(place__lt=before)).order_by("-place")
