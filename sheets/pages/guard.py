"""The parts of a page that only a Guard sheet has."""

from typing import Any, get_args

from sheets.pages.presenter import Presenter, Table
from sheets.rules import words
from sheets.rules.guard.defend import HAMPERED, GuardBox
from sheets.rules.guard.sheet import (
    KNOCKOUT_PENALTIES,
    LAST_STAGE,
    GuardPiece,
    GuardSheet,
    RollName,
)
from sheets.rules.house import HouseRules

_TRACK = [
    (stage, "out" if stage == LAST_STAGE else words.number(penalty))
    for stage, penalty in enumerate(KNOCKOUT_PENALTIES)
]


def _context(sheet: GuardSheet, box: GuardBox, rules: HouseRules) -> dict[str, Any]:
    return {
        "wears": True,
        "rolls": [(name, box.total_labels[name], total) for name, total in box.totals.items()],
        "skills": [(f"skills.{name}", name, ranks) for name, ranks in sheet.skills],
        "track": _TRACK,
        "roll_names": get_args(RollName),
    }


def _piece_summary(piece: GuardPiece, rules: HouseRules) -> str:
    facts = (
        piece.damage,
        f"{words.signed(piece.bonus)} new",
        "helps in falls" * piece.protects_falls,
    )
    return ", ".join(filter(None, facts))


PRESENTER = Presenter(
    context=_context,
    piece_summary=_piece_summary,
    condition_hints=dict.fromkeys(("prone", "grabbed"), words.signed(HAMPERED)),
    rule_tables=lambda rules: {"knockout": Table(("Stage", "Penalty"), _TRACK)},
)
