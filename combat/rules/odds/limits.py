"""Which dice are too large to work out while someone waits."""

from combat.rules.cup import Roll
from sheets.rules.refusal import Refused

# The work grows with the number of totals. Two rolls at this limit take about half a second.
MOST_TOTALS = 20_000


class TooLarge(Refused):
    """Dice that can be rolled, but not counted. A page can leave the odds out and carry on."""


def check_size(*rolls: Roll) -> None:
    for roll in rolls:
        totals = 1 + sum(sides - 1 for sides in roll.sides)
        if totals > MOST_TOTALS:
            raise TooLarge(
                roll.purpose,
                f"These dice are too large for exact odds: they have {totals:,} possible totals, "
                f"and the limit is {MOST_TOTALS:,}. Use fewer or smaller dice.",
            )
