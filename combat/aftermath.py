"""End a fight: share out the loot, and clear its creatures away."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from combat import fight_rows
from combat.fights import leave, running
from combat.rules.order import Order
from sheets import models, storage
from sheets.access import Seat
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.rules.refusal import Refused
from sheets.rules.telling import Sentence, Step, Story
from sheets.services import gifts
from sheets.services.library import BINNED
from sheets.services.moving import on_roster

ENDED = Sentence("fight.ended", "The fight ended")
DISMISSED = Sentence("fight.dismissed", "{bearer} went to the bin", "The order changed")
LOOTED = Sentence("fight.looted", "Took {what}.")


class Loot(NamedTuple):
    """A piece, or with no `piece` a creature's coins."""

    record: models.Sheet
    piece: str | None
    name: str

    @property
    def key(self) -> str:
        return f"loot:{self.record.pk}:{self.piece or ''}"


def spent_copies(seat: Seat, order: Order) -> list[models.Sheet]:
    """The bestiary copies that were in the fight, or fell and were taken out of it."""
    copies = (r for r in seat.campaign.roster() if r.role == models.Sheet.Role.COPY)
    return [record for record in copies if str(record.pk) in order.sheets or record.hp <= 0]


def loot_of(copies: list[models.Sheet]) -> Iterator[Loot]:
    for stored in storage.load_many(copies):
        takeable = (piece for piece in stored.value.gear if piece.quantity and not piece.is_broken)
        yield from (Loot(stored.record, piece.id, piece.name) for piece in takeable)
        if stored.value.coins > 0:
            yield Loot(stored.record, None, f"{stored.value.coins} in coins")


def end_fight(
    *,
    seat: Seat,
    takers: Mapping[str, str],
    rest_to: str = "",
    submission: Submission | None = None,
) -> Answer:
    """`takers` has the sheet that takes each `Loot.key`, and `rest_to` takes what is left."""

    def work(draft: Draft[Seat]) -> Answer:
        before = running(draft.permit)
        copies = spent_copies(draft.permit, before)
        told = [r for r in draft.permit.campaign.roster() if str(r.pk) in before.sheets] + copies
        steps = []
        for loot in list(loot_of(copies)):
            if taker := takers.get(loot.key) or rest_to:
                told.append(on_roster(draft.permit, taker, "rest_to"))
                if told[-1] in copies:
                    raise Refused(
                        "rest_to", f"{told[-1].title} is going to the bin. Choose another."
                    )
                steps.append(_hand(draft, loot, told[-1]))
        for record in copies:
            draft.set_columns(record, binned=True)
        fight_rows.save(draft, before, before.ended())
        return {"entry": draft.log(Story(ENDED(), tuple(steps)), *told, of_table=True).pk}

    return write(seat, submission, work)


def dismiss(*, seat: Seat, sheet: str, submission: Submission | None = None) -> Answer:
    """Send one bestiary copy to the bin, as an entry that can be undone."""

    def work(draft: Draft[Seat]) -> Answer:
        record, order = on_roster(draft.permit, sheet), fight_rows.load(draft.permit.campaign)
        if record.role != models.Sheet.Role.COPY:
            raise Refused("sheet", "Only a copy from the bestiary can be binned from the roster.")
        draft.set_columns(record, binned=True)
        if str(record.pk) in order.sheets:
            return leave(draft, order, record, headline=DISMISSED())
        fight_rows.seal_places_of(record)
        return {"entry": draft.log(Story(BINNED()), record).pk}

    return write(seat, submission, work)


def _hand(draft: Draft[Seat], loot: Loot, taker: models.Sheet) -> Step:
    if loot.piece is None:
        gifts.move_coins(draft, loot.record, taker, loot.record.coins)
    else:
        gifts.move_piece(draft, loot.record, taker, loot.piece)
    return replace(LOOTED(what=loot.name), about=str(taker.pk))
