"""What stands under the roster at this moment, and what waits in its menu."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from combat.pages.roster_row import Row
from combat.rules.order import Order
from combat.services.fight_summary import ENDED
from sheets.access import Seat
from sheets.models import Entry
from sheets.pages.log import LogPage


class Tool(NamedTuple):
    label: str
    address: str
    # It opens a "dialog", is a "link", or is a "form" that may have to make its page first.
    kind: str = "dialog"


class Tools(NamedTuple):
    shown: list[Tool]
    in_menu: list[Tool]


ADD_SHEET = Tool("Add a sheet", "sheets/choose")
ADD_CREATURES = Tool("Add creatures", "creatures")
PREPARE = Tool("Prepare a fight", "preparing")
ASK = Tool("Ask for a roll", "rolls/asking")
END = Tool("End the fight", "fight/ending")
TRAITS = Tool("Traits", "traits")
SCREEN = Tool("Table screen", "screen")
FILES = Tool("Import and export", "files/", "link")


def tools_for(seat: Seat, rows: Sequence[Row], order: Order, log: LogPage) -> Tools:
    stash = Tool("Party stash", reverse("open-stash", args=[seat.campaign.pk]), "form")
    catalogue = Tool("Gear catalogue", reverse("open-catalogue", args=[seat.campaign.pk]), "form")
    offered = [ADD_SHEET, stash, FILES]
    if seat.is_gm:
        offered = [ADD_SHEET, ADD_CREATURES, PREPARE, stash, catalogue, TRAITS, SCREEN, FILES]
    if not any(row.can_edit for row in rows):
        shown = [ADD_SHEET, ADD_CREATURES] if seat.is_gm else [ADD_SHEET]
    elif order.round:
        shown = [ASK, END] if seat.is_gm else []
    elif not seat.is_gm:
        shown = [stash]
    else:
        shown = [ASK, stash] if _is_after_a_fight(log) else [ASK, ADD_CREATURES, PREPARE]
    return Tools(shown, [tool for tool in offered if tool not in shown])


def _is_after_a_fight(log: LogPage) -> bool:
    """For as long as its end is among the log's newest entries."""
    standing = (line.entry for line in log.lines if line.entry.state != Entry.State.UNDONE)
    return log.is_newest and any(e.story["headline"]["kind"] == ENDED.kind for e in standing)
