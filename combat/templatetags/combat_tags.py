"""The combat panels that a page in `sheets` shows."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context

from combat import actions
from combat.rules.resolve import PLAYBOOKS
from sheets.rules.sheet import Sheet
from sheets.storage import Stored

register = template.Library()


@register.simple_tag
def unfinished_action(stored: Stored) -> dict[str, Any] | None:
    pending = actions.oldest_pending(stored.record)
    if pending is None:
        return None
    question = actions.open_question(pending, stored)
    return {
        "id": pending.pk,
        "action": pending.action,
        "rolled": pending.rolled,
        "question": question,
    }


@register.simple_tag(takes_context=True)
def offers_after_a_blow(context: Context) -> list[dict[str, str]]:
    sheet: Sheet = context["sheet"]
    offers = PLAYBOOKS[sheet.ruleset].after_a_blow(sheet)
    return [{"label": offer.label, "query": urlencode(offer.action)} for offer in offers]
