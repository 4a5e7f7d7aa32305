"""Save what was read: all of it or nothing, and once for each submission."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from combat.transfer.files.restoring import moments, restore_campaign
from combat.transfer.haul import Haul
from sheets import models, storage
from sheets.access import Grant, Permit, Seat
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.models import Receipt, User
from sheets.rules import edits
from sheets.rules.differences import story_of
from sheets.rules.house import HouseRules
from sheets.rules.refusal import Refused
from sheets.rules.sheet import MOST_PIECES, Piece, Sheet
from sheets.rules.telling import Sentence, Story
from sheets.services import gifts, library, moving

IMPORTED = Sentence("gear.imported", "Imported gear")
GMS_CATALOGUE = "Only a GM keeps the catalogue. To add gear to your sheet, import it there."


@transaction.atomic
def import_for(*, user: User, haul: Haul, submission: Submission | None = None) -> Answer:
    """New sheets and campaigns. Nothing else can see them yet, so the lock is their owner's."""
    User.objects.select_for_update().get(pk=user.pk)
    receipts = Receipt.objects.filter(scope=str(user.pk))
    if submission and (earlier := receipts.filter(key=submission.key).first()):
        return cast(Answer, earlier.answer)
    made: list[models.Sheet | models.Campaign] = []
    for own, created in zip(haul.sheets, moments(), strict=False):
        columns: dict[str, Any] = {"role": own.role, "binned": own.binned, "created": created}
        made.append(
            library.create_sheet(
                owner=user, sheet=own.sheet, house_rules=own.house_rules, **columns
            )
        )
    made += [restore_campaign(filed, user) for filed in haul.campaigns]
    are_beasts = not haul.campaigns and all(own.role == "bestiary" for own in haul.sheets)
    shelf = reverse("bestiary" if are_beasts else "home")
    answer = {"url": made[0].get_absolute_url() if len(made) == 1 else shelf}
    if submission:
        Receipt.objects.create(scope=str(user.pk), answer=answer, **vars(submission))
    return answer


def import_to_sheet(*, grant: Grant, haul: Haul, submission: Submission | None = None) -> Answer:
    def work(draft: Draft[Grant]) -> Answer:
        _add_gear(draft, draft.permit.sheet, haul.gear)
        return {"url": grant.url}

    return write(grant, submission, work)


def import_to_campaign(*, seat: Seat, haul: Haul, submission: Submission | None = None) -> Answer:
    """Gear goes into its catalogue, and sheets onto its roster."""

    def work(draft: Draft[Seat]) -> Answer:
        campaign = draft.permit.campaign
        if haul.gear:
            if not draft.permit.is_gm:
                raise PermissionDenied(GMS_CATALOGUE)
            catalogue = gifts.catalogue_for(draft.permit)
            _add_gear(draft, catalogue, haul.gear)
            return {"url": catalogue.get_absolute_url()}
        rules = storage.own_house_rules(campaign)
        for own, created in zip(haul.sheets, moments(), strict=False):
            columns: dict[str, Any] = {"campaign": campaign, "created": created}
            record = library.create_sheet(owner=seat.user, sheet=own.sheet.fitted(rules), **columns)
            draft.log(Story(moving.JOINED()), record, sealed=True)
        return {"url": campaign.get_absolute_url()}

    return write(seat, submission, work)


def with_gear(sheet: Sheet, gear: Sequence[Piece], rules: HouseRules, *, wears: bool) -> Sheet:
    """What is worn already stays on, and a piece whose slot is taken goes into the pack."""
    if len(sheet.gear) + len(gear) > MOST_PIECES:
        room = MOST_PIECES - len(sheet.gear)
        raise Refused("", f"This has room for {room} more of its {MOST_PIECES} pieces.")
    for piece in gear:
        piece = piece.fitted(rules).but(id=secrets.token_hex(6))
        if wears and piece.worn:
            sheet = edits.add_piece(sheet, piece.as_json(), rules)
        else:
            sheet = edits.receive_piece(sheet, piece.but(worn=False))
    return sheet


def _add_gear(draft: Draft[Permit], record: models.Sheet, gear: Sequence[Piece]) -> None:
    stored = draft.open(record)
    wears = record.role != models.Sheet.Role.CATALOGUE
    after = with_gear(stored.value, gear, stored.rules, wears=wears)
    draft.put(record, after)
    if story := story_of(stored.value, after, stored.rules):
        draft.log(replace(story, headline=IMPORTED(), steps=(story.headline, *story.steps)), record)
