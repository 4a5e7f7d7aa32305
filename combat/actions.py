"""Perform an action on a saved sheet, or hold it until its dice and choices are in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from combat import rolling
from combat.models import PendingAction
from combat.rules.cup import Cup, Unanswered
from combat.rules.play import Play
from combat.rules.questions import Question, question_for
from combat.rules.resolve import Result, read_action, resolve
from sheets import models
from sheets.access import Grant, Permit
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.rules.refusal import Conflict
from sheets.rules.telling import Sentence, Story
from sheets.storage import Stored

ABANDONED = Sentence("abandoned", "Abandoned the {action} after rolling")


@dataclass(frozen=True)
class Manner:
    """How an action is played at the table."""

    own_dice: bool = False
    asks_choices: bool = False
    # Set when a number is being typed over, so that its keystrokes make one entry.
    typed_field: str = ""


AT_ONCE = Manner()


def perform(
    *,
    grant: Grant,
    action: Mapping[str, Any],
    manner: Manner = AT_ONCE,
    submission: Submission | None = None,
) -> Answer:
    def work(draft: Draft[Grant]) -> Answer:
        pending = PendingAction(sheet=draft.permit.sheet, action=action, own_dice=manner.own_dice)
        return _advance(draft, pending, manner)

    return write(grant, submission, work)


def reply(
    *,
    grant: Grant,
    pending_id: UUID,
    answer: Callable[[Question], Mapping[str, Any] | None],
    submission: Submission | None = None,
) -> Answer:
    """`answer` gives the action's new fields, or None to have the product roll this one."""

    def work(draft: Draft[Grant]) -> Answer:
        pending = _pending(draft.permit, pending_id)
        question = open_question(pending, draft.open(pending.sheet))
        fields = answer(question)
        if fields is None:
            fields, pending.rolled = question.rolled_by(rolling.roll), True
        dice = pending.action.get("dice", {}) | fields.get("dice", {})
        pending.action = {**pending.action, **fields, "dice": dice}
        return _advance(draft, pending, Manner(pending.own_dice, asks_choices=True))

    return write(grant, submission, work)


def abandon(*, grant: Grant, pending_id: UUID, submission: Submission | None = None) -> Answer:
    def work(draft: Draft[Grant]) -> None:
        pending = _pending(draft.permit, pending_id)
        if pending.rolled:
            steps = open_question(pending, draft.open(pending.sheet)).steps
            story = Story(ABANDONED(action=pending.action["type"]), steps)
            draft.log(story, pending.sheet, sealed=True)
        draft.touched.add(pending.sheet_id)
        pending.delete()

    return write(grant, submission, work)


def oldest_pending(record: models.Sheet) -> PendingAction | None:
    return PendingAction.objects.filter(sheet=record).order_by("created").first()


def open_question(pending: PendingAction, stored: Stored) -> Question:
    """Worked out afresh from the same dice, so it follows any change to the sheet."""
    return question_for(pending.action, stored.value, stored.rules)


def _pending(grant: Grant, pending_id: UUID) -> PendingAction:
    pending = PendingAction.objects.filter(sheet=grant.sheet, pk=pending_id).first()
    if pending is None:
        raise Conflict("That has already been applied or abandoned.")
    pending.sheet = grant.sheet
    return pending


def _advance(draft: Draft[Permit], pending: PendingAction, manner: Manner) -> Answer:
    record = pending.sheet
    typing = manner.typed_field
    stored = draft.resume_typing(record, typing) if typing else draft.open(record)
    action = read_action(pending.action, record.ruleset)
    cup = Cup(action.dice, None if manner.own_dice else rolling.roll)
    play = Play(stored.value, stored.rules, cup, asks_choices=manner.asks_choices)
    try:
        result = resolve(action, play)
    except Unanswered:
        pending.rolled |= not cup.used.keys() <= action.dice.keys()
        pending.action = {**pending.action, "dice": action.dice | cup.used}
        pending.save()
        draft.touched.add(record.pk)
        return {"pending": str(pending.pk)}
    if not pending._state.adding:
        pending.delete()
    entry = _record(draft, record, result, typing)
    return {"entry": entry and entry.pk}


def _record(
    draft: Draft[Permit], record: models.Sheet, result: Result, typed_field: str
) -> models.Entry | None:
    draft.put(record, result.play.sheet)
    if result.is_blow:
        return draft.log(result.story, record, is_blow=True)
    return draft.log_edit(result.story, record, typed_field)
