"""The roster's attack panel: attacker, weapon and target, filled in from what came before."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from combat.rules.order import Order
from combat.rules.scene import Plan
from sheets.access import Seat
from sheets.models import Mention
from sheets.prepared import first, prepared
from sheets.rules.sheet import Piece
from sheets.storage import Stored

if TYPE_CHECKING:
    from combat.pages.roster import Row


class Choice(NamedTuple):
    """An attacker and a weapon that were picked by hand. They hold for that turn."""

    turn: int = -1
    attacker: str = ""
    weapon: str = ""


def strike_context(
    seat: Seat, rows: Sequence["Row"], order: Order, choice: Choice
) -> dict[str, Any]:
    attackers = {row.id: row for row in rows if row.can_edit}
    if choice.turn != order.turn:
        choice = Choice(attacker=order.current)
    attacker = attackers.get(choice.attacker)
    if attacker is None and not seat.is_gm:
        attacker = next(iter(attackers.values()), None)
    weapons = _weapons(attacker.stored) if attacker and attacker.stored else {}
    last = _last_plan(attacker) if attacker else Plan.of({})
    weapon = (
        weapons.get(choice.weapon) or weapons.get(last.weapon) or next(iter(weapons.values()), None)
    )
    targets = [row for row in rows if row.can_edit or _is_creature(row)]
    return {
        "attackers": attackers.values(),
        "attacker": attacker,
        "weapons": weapons.values(),
        "weapon": weapon,
        "targets": targets,
        "target": _likely_target(attacker, targets, last),
        "prefill": {
            "attack": (weapon and weapon.attack) or last.action.get("attack"),
            "damage": (weapon and weapon.damage) or last.action.get("damage"),
            "ranged": weapon and weapon.ranged,
        },
    }


def _weapons(stored: Stored) -> dict[str, Piece]:
    return {piece.id: piece for piece in stored.value.wielded(stored.rules)}


def _is_creature(row: "Row") -> bool:
    return row.stored is None or row.stored.value.is_creature


def _last_plan(attacker: "Row") -> Plan:
    plan = first(_newest_attack(UUID(attacker.id)))
    return Plan.read(plan) if plan else Plan.of({})


@prepared
def _newest_attack(sheet: UUID) -> QuerySet[Mention, Any]:
    attacks = Mention.objects.filter(sheet=sheet, is_source=True, entry__plan__isnull=False)
    return attacks.order_by("-entry_id").values_list("entry__plan", flat=True)[:1]


def _likely_target(attacker: "Row | None", targets: list["Row"], last: Plan) -> "Row | None":
    """The last one if it still stands, or else someone standing on the other side."""

    def unlikeliness(row: "Row") -> tuple[bool, ...]:
        is_ally = attacker is not None and _is_creature(row) == _is_creature(attacker)
        return (
            row is attacker,
            row.is_out,
            row.id not in last.target_ids,
            is_ally,
            not row.is_fighting,
        )

    return min(targets, key=unlikeliness, default=None)
