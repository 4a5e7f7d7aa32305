"""The roster's attack panel: attacker, weapon and target, filled in from what came before."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from combat.pages.creature_panel import creature_panel
from combat.pages.roster_row import Row
from combat.rules.order import Order
from combat.rules.resolve import move_named
from combat.rules.scene import Plan
from sheets.access import Seat
from sheets.models import Change, Entry, Mention, storage
from sheets.models.storage import Stored
from sheets.rules import dice
from sheets.rules.notation.typed import with_attack_die
from sheets.rules.routines import routine_name, routine_of
from sheets.rules.sheet import MOST_ATTACKS, Piece


class Choice(NamedTuple):
    """An attacker and a weapon that were picked by hand. They hold for that turn."""

    turn: int = -1
    attacker: str = ""
    weapon: str = ""


class Routine(NamedTuple):
    """It stands first among the weapons, and is chosen unless one of them has been."""

    name: str
    attacks: list[Piece]
    can_catch_unaware: bool
    id: str = "*"


def strike_context(seat: Seat, rows: Sequence[Row], order: Order, choice: Choice) -> dict[str, Any]:
    attackers = {row.id: row for row in rows if row.can_edit}
    if choice.turn != order.turn:
        choice = Choice(attacker=order.current)
    attacker = attackers.get(choice.attacker)
    if attacker is None and not seat.is_gm:
        attacker = next(iter(attackers.values()), None)
    weapons = _weapons(attacker.stored) if attacker and attacker.stored else {}
    last_entry, last = _last_attack(attacker)
    weapon = (
        weapons.get(choice.weapon) or weapons.get(last.weapon) or next(iter(weapons.values()), None)
    )
    routine = _routine(attacker.stored) if attacker and attacker.stored else None
    targets = [row for row in rows if row.can_edit or _is_creature(row)]
    return {
        "attackers": attackers.values(),
        "attacker": attacker,
        "weapons": [*filter(None, [routine]), *weapons.values()],
        "weapon": routine if routine and choice.weapon not in weapons else weapon,
        "creature": attacker
        and attacker.stored
        and creature_panel(attacker.stored, is_gm=seat.is_gm),
        "targets": targets,
        "target": _likely_target(attacker, targets, last),
        "prefill": {
            "attack": _with_its_die(_dice("attack", attacker, weapon, last, last_entry), attacker),
            "damage": _dice("damage", attacker, weapon, last, last_entry),
            "ranged": weapon and weapon.ranged,
        },
    }


def _weapons(stored: Stored) -> dict[str, Piece]:
    return {piece.id: piece for piece in stored.value.wielded(stored.rules)}


def _routine(stored: Stored) -> Routine | None:
    attacks = routine_of(stored.value, stored.rules)
    if not 1 < len(attacks) <= MOST_ATTACKS:
        return None
    fields = move_named("attack", stored.ruleset.key).action.model_fields
    return Routine(routine_name(attacks), attacks, can_catch_unaware="unaware" in fields)


def _is_creature(row: Row) -> bool:
    return row.stored is None or row.stored.value.is_creature


def _last_attack(attacker: Row | None) -> tuple[int, Plan]:
    """Its entry's id, and its plan."""
    if attacker is None:
        return 0, Plan.of({})
    told = Mention.objects.filter(entry__audience=Entry.Audience.ALL)
    attacks = told.filter(is_source=True, entry__plan__has_key="action")
    plans = attacks.order_by("-entry_id").values_list("entry_id", "entry__plan")
    newest = plans.filter(sheet=UUID(attacker.id)).first()
    return (newest[0], Plan.read(newest[1])) if newest else (0, Plan.of({}))


def _dice(
    field: str, attacker: Row | None, weapon: Piece | None, last: Plan, last_entry: int
) -> object:
    """The weapon's, with the bonus last typed for it. Other dice, or a total, were a one-off."""
    own, typed = getattr(weapon, field, None), last.action.get(field)
    if not (own and weapon and attacker and attacker.stored):
        return typed
    if typed in (None, own) or last.weapon != weapon.id:
        return own
    try:
        if not dice.parse(own).dice or dice.parse(str(typed)).dice != dice.parse(own).dice:
            return own
    except ValueError:  # a weapon can keep dice that can't be rolled
        return own
    row = storage.part_row(attacker.stored.record, "gear", weapon.id).pk
    is_edited_since = Change.objects.filter(row=row, field=field, entry_id__gt=last_entry).exists()
    return own if is_edited_since else typed


def _with_its_die(attack: object, attacker: Row | None) -> object:
    """A weapon from a file may have a bare bonus, which the form would take as a roll."""
    if not (isinstance(attack, str) and attacker and (stored := attacker.stored)):
        return attack
    return with_attack_die(attack, stored.ruleset.attack_die_under(stored.rules))


def _likely_target(attacker: Row | None, targets: list[Row], last: Plan) -> Row | None:
    """The last one if it still stands, or else one on the other side. Never the attacker."""

    def unlikeliness(row: Row) -> tuple[bool, ...]:
        is_ally = attacker is not None and _is_creature(row) == _is_creature(attacker)
        return row.is_out, row.id not in last.target_ids, is_ally, not row.is_fighting

    return min((row for row in targets if row is not attacker), key=unlikeliness, default=None)
