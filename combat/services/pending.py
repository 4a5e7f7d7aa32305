"""Actions that wait for a die or a choice: their question, a reply, or abandoning them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from combat.models import PendingAction
from combat.rules.questions import Question
from combat.rules.resolve import move_named
from combat.rules.routine import scene_type
from combat.rules.scene import Plan
from combat.services import rolling
from combat.services.actions import (
    AT_ONCE,
    ActionOptions,
    Records,
    advance,
    check_allowed,
    check_attackers_say,
    may_roll,
)
from sheets.access import Permit, Seat
from sheets.access.visibility import steps_as_seen, visibility_of
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.models import storage
from sheets.rules.refusal import Conflict, Refused
from sheets.rules.steps import Sentence, Story
from sheets.rules.words import label

ABANDONED = Sentence("abandoned", "Abandoned the {action} after rolling", "Abandoned after rolling")
GONE = "Someone in it has left the roster, so it can only be abandoned."


def waiting_for(permit: Permit) -> list[PendingAction]:
    """Oldest first: a sheet's own, or at a table those of its author and of their sheets."""
    if isinstance(permit, Seat):
        editable = Q() if permit.is_gm else Q(sheet__owner=permit.user)
        on_sheets = Q(editable, sheet__campaign=permit.campaign, sheet__binned=False)
        mine = Q(campaign=permit.campaign, author=permit.user) | on_sheets
    else:
        mine = Q(sheet=permit.sheet)
    return list(PendingAction.objects.filter(mine).order_by("created"))


def question_as_seen(permit: Permit, pending: PendingAction) -> Question:
    question, records = _question(permit, pending)
    steps = steps_as_seen(permit, question.steps, records.values(), pending.plan["attacker"])
    about = records.get(question.target)
    whose = about.title if about and about != permit.sheet else ""
    return replace(question, steps=steps, whose=whose)


def reply(
    *,
    permit: Permit,
    pending_id: UUID,
    answer: Callable[[Question], Mapping[str, Any] | None],
    submission: Submission | None = None,
) -> Answer:
    """`answer` gives the action's new fields, or None to have the product roll this one."""

    def work(draft: Draft[Permit]) -> Answer:
        pending = _among(waiting_for(draft.permit), pending_id)
        question, records = _question(draft.permit, pending)
        if question.problem:
            raise Conflict(question.problem)
        fields = answer(question)
        if fields is None:
            fields, pending.rolled = question.rolled_by(rolling.roll), True
        elif (target := records.get(question.target)) and not draft.permit.may_edit(target):
            check_attackers_say(fields, target.ruleset)
        plan = Plan.read(pending.plan).answered(question.target, fields, question.attack)
        return advance(
            draft, pending, plan, records, ActionOptions(pending.own_dice, asks_choices=True)
        )

    return write(permit, submission, work)


def accept_defaults(*, seat: Seat, submission: Submission | None = None) -> Answer:
    """Finish what waits on the seat's sheets, and its own falls, with our dice and defaults."""

    def work(draft: Draft[Seat]) -> None:
        for pending in waiting_for(draft.permit):
            question, records = _question(draft.permit, pending)
            plan = Plan.read(pending.plan)
            is_solo = move_named(plan.action["type"], seat.campaign.ruleset).is_solo
            if (pending.sheet_id or is_solo) and not question.problem:
                advance(draft, pending, plan, records, AT_ONCE)

    return write(seat, submission, work)


def abandon(*, permit: Permit, pending_id: UUID, submission: Submission | None = None) -> Answer:
    """From the roster, it goes for everyone it was sent to who hasn't finished it."""

    def work(draft: Draft[Permit]) -> None:
        waiting = waiting_for(draft.permit)
        pending = _among(waiting, pending_id)
        parts = [one for one in waiting if one.sent_with == pending.pk]
        for one in (pending, *parts):
            _abandon(draft, one)

    return write(permit, submission, work)


def title_of(pending: PendingAction, ruleset: str) -> str:
    fields = pending.plan["action"]
    return move_named(fields["type"], ruleset).title.format_map(fields) or label(fields["type"])


def _abandon(draft: Draft[Permit], pending: PendingAction) -> None:
    question, records = _question(draft.permit, pending)
    plan = Plan.read(pending.plan)
    targets = [records[key] for key in plan.target_ids if key in records]
    if pending.rolled and targets:
        story = Story(ABANDONED(action=plan.action["type"]), question.steps)
        draft.log(story, *targets, source=records.get(plan.attacker), sealed=True)
    draft.touched.update(record.pk for record in records.values())
    pending.delete()


def _among(waiting: list[PendingAction], pending_id: UUID) -> PendingAction:
    pending = next((one for one in waiting if one.pk == pending_id), None)
    if pending is None:
        raise Conflict("That has already been applied or abandoned.")
    return pending


def _question(permit: Permit, pending: PendingAction) -> tuple[Question, Records]:
    """Worked out afresh from the same dice, so it follows any change to the sheets."""
    plan = Plan.read(pending.plan)
    present = [permit.sheet] if permit.sheet else []
    if permit.campaign and not permit.link and plan.sheet_ids != [str(r.pk) for r in present]:
        present = permit.campaign.roster()
    records = {
        str(r.pk): r for r in present if str(r.pk) in plan.sheet_ids and visibility_of(permit, r)
    }
    if len(records) < len(plan.sheet_ids):
        return Question(problem=GONE), records
    stored = storage.load_many(list(records.values()))
    sheets = {str(loaded.record.pk): loaded.value for loaded in stored}
    try:
        check_allowed(permit, plan, records)
        question = scene_type(plan)(plan, sheets, stored[0].rules, asks_choices=True).play()
    except Refused as refusal:
        return Question(problem=refusal.reason), records
    except PermissionDenied as denial:
        return Question(problem=str(denial)), records
    if question and question.roll and not may_roll(permit, records[question.target], question.roll):
        return Question(question.target, question.steps), records
    return question or Question(), records
