"""Which dice are too large to work out while someone waits."""

from combat.rules.cup import LISTED_PURPOSES, Roll
from combat.rules.play import Action
from sheets.rules.dice import parse
from sheets.rules.refusal import Refused

# The work grows with the number of totals. Two rolls at this limit take about half a second.
MOST_TOTALS = 20_000
# However many share the work, each may have this many.
FEWEST_TOTALS = 100


class TooLarge(Refused):
    """Dice that can be rolled, but not counted. A page can leave the odds out and carry on."""


def check_size(*rolls: Roll, most: int = MOST_TOTALS) -> None:
    for roll in rolls:
        totals = 1 + sum(sides - 1 for sides in roll.sides)
        if totals > most:
            raise TooLarge(
                roll.purpose,
                f"These dice are too large for exact odds: they have {totals:,} possible totals, "
                f"and the limit is {most:,}. Use fewer or smaller dice.",
            )


def check_share(action: Action, times: int) -> None:
    """For a page that works an action out many times over, in the same second."""
    written = ((purpose, getattr(action, purpose, None)) for purpose in LISTED_PURPOSES)
    rolls = (Roll(purpose, "", parse(dice)) for purpose, dice in written if dice is not None)
    check_size(*rolls, most=max(FEWEST_TOTALS, MOST_TOTALS // times))
