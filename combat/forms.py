"""Turn what a page sent into an action or a reply. The rules do the checking."""

import re
from collections.abc import Mapping
from typing import Any

from combat.actions import Manner
from combat.rules.cup import LISTED_PURPOSES, Roll
from combat.rules.questions import Question
from combat.rules.resolve import PLAYBOOKS
from sheets.rules.refusal import Conflict, Refused
from sheets.rules.values import read_whole

_NOT_THE_ACTION = {"own_dice", "active"}


def action_from(sent: Mapping[str, str], ruleset: str) -> dict[str, Any]:
    action: dict[str, Any] = {
        name: text for name, text in sent.items() if text.strip() and name not in _NOT_THE_ACTION
    }
    if sent.get("active") == "false":
        action["remove"] = True
    return PLAYBOOKS[ruleset].from_form(action)


def manner_from(sent: Mapping[str, str]) -> Manner:
    typed = sent.get("type") == "adjust"
    return Manner(
        own_dice=sent.get("own_dice") == "true",
        asks_choices=True,
        typed_field=f"{sent.get('piece', '')}/{','.join(sorted(sent))}" if typed else "",
    )


def reply_from(sent: Mapping[str, str], question: Question) -> dict[str, Any] | None:
    """The action's new fields, or None if the product is to roll."""
    if sent.get("asked") != question.fingerprint:
        raise Conflict("The sheet has changed. This is worked out again from the same dice.")
    if question.choice:
        return {question.choice.field: _whole(sent, question.choice.field)}
    if question.roll is None:
        return {}
    if "roll" in sent:
        return None
    if sent.get("total", "").strip() and question.roll.total_field:
        if sent.get("faces", "").strip():
            raise Refused("total", "Give the die or the total, not both.")
        return {question.roll.total_field: _whole(sent, "total")}
    return {"dice": {question.roll.purpose: _faces(sent.get("faces", ""), question.roll)}}


def _faces(text: str, roll: Roll) -> int | list[int]:
    faces = [face for face in re.split(r"[\s,;+]+", text) if face]
    if not faces:
        raise Refused("faces", f"Type what your {roll.dice_text} shows, or let us roll.")
    as_list = roll.purpose in LISTED_PURPOSES or len(faces) > 1
    try:
        return roll.written(roll.read(faces if as_list else faces[0]))
    except Refused as refusal:
        raise Refused("faces", refusal.reason) from None


def _whole(sent: Mapping[str, str], field: str) -> int:
    try:
        return read_whole(sent.get(field, ""))
    except ValueError as error:
        raise Refused(field, str(error)) from None
