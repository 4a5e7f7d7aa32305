"""An action between two of one person's sheets, with no campaign whose lock would cover both."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from combat.actions import Manner, advance
from combat.models import PendingAction
from combat.rules.scene import Plan
from sheets.access import Grant
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, lock_in_order, write
from sheets.rules.refusal import Conflict


@transaction.atomic
def perform_between(
    *, target: Grant, attacker: Grant, action: Mapping[str, Any], manner: Manner
) -> Answer:
    """It is played by the target's house rules."""
    lock_in_order([target.sheet, attacker.sheet])
    source = attacker.renewed().sheet
    if source.campaign_id or target.renewed().campaign:
        raise Conflict("One of the two sheets has just joined a campaign.")

    def work(draft: Draft[Grant]) -> Answer:
        record = draft.permit.sheet
        plan = Plan.of(action, str(record.pk), attacker=str(source.pk))
        records = {str(source.pk): source, str(record.pk): record}
        return advance(draft, PendingAction(sheet=record), plan, records, manner)

    return write(target, None, work)
