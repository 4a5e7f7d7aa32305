"""What must happen before a sheet leaves its campaign's roster."""

from collections.abc import Callable

from sheets.access import Permit
from sheets.journal.draft import Draft
from sheets.models import Sheet

# `combat` adds leaving the fight here, since `sheets` can't import it.
DUTIES: list[Callable[[Draft[Permit], Sheet], None]] = []


def announce(draft: Draft[Permit], record: Sheet) -> None:
    if record.campaign_id:
        for duty in DUTIES:
            duty(draft, record)
