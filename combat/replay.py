"""Take one entry out of the past, and play the later ones that it led to again."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from combat import fight_rows
from combat.actions import log_scene
from combat.rules.cup import Roll, Roller
from combat.rules.scene import Plan, Scene
from sheets import storage
from sheets.access import Permit
from sheets.journal import rows, undo
from sheets.journal.draft import Draft, changes_of
from sheets.journal.rows import RowChange
from sheets.journal.writing import Answer, Submission
from sheets.models import Entry, Sheet
from sheets.rules.refusal import Conflict, Refused
from sheets.rules.telling import Sentence
from sheets.storage import Stored

MOST_REWOUND = 300
TOOK_OUT = Sentence("undo.took_out", "Took out just this one:")
Table = dict[str, Stored]


@dataclass(frozen=True)
class Replayed:
    entry: Entry
    scene: Scene
    changes: list[RowChange]


@dataclass(frozen=True)
class Replay:
    """The later entries as they would have gone, oldest first, and the sheets before and after."""

    replayed: list[Replayed]
    before: Table
    after: Table


def work_out(entries: list[Entry]) -> Replay | None:
    """`entries` are newest first, and the last is the one to take out. None if it can't be done."""
    *later, mistake = entries
    if not later or not all(entry.plan for entry in later):
        return None
    now = {str(s.record.pk): s for s in storage.load_many(undo.sheets_of(entries))}
    since = _entries_since(mistake, [stored.record for stored in now.values()])
    if len(since) > MOST_REWOUND:
        return None
    # Each blow is played against the sheets as they stood at its own time.
    table = {key: undo.rewound(stored, [*reversed(since), mistake]) for key, stored in now.items()}
    replayed = []
    for entry in since:
        changes = changes_of(entry)
        if entry in later:
            try:
                replayed.append(_played_again(entry, table))
            except Refused:
                return None
            changes = replayed[-1].changes
        table = {key: undo.with_changes(stored, changes) for key, stored in table.items()}
    # The new entries will go at the end of the log, which must come to the same sheets.
    new_changes = [change for one in replayed for change in one.changes]
    for key, stored in now.items():
        final = undo.with_changes(undo.rewound(stored, entries), new_changes)
        if final.rows != table[key].rows or not undo.is_valid(final):
            return None
    return Replay(replayed, now, table)


def take_out(
    *,
    permit: Permit,
    entry_id: int,
    along_with: Collection[int] = (),
    submission: Submission | None = None,
) -> Answer:
    def work(draft: Draft[Permit]) -> Answer:
        entries = undo.agreed_to_undo(draft.permit, entry_id, along_with)
        replay = work_out(entries)
        if replay is None:
            raise Conflict("What came later can’t be played again. Undo it all instead.")
        undone = undo.restore(draft, entries, TOOK_OUT())
        records = {key: stored.record for key, stored in replay.before.items()}
        for one in replay.replayed:
            draft.change(one.changes)
            log_scene(draft, one.scene, records, like=one.entry)
        return {"entry": undone.pk}

    return undo.write_about(entry_id, permit, submission, work)


def _entries_since(entry: Entry, records: list[Sheet]) -> list[Entry]:
    since = Entry.objects.filter(mentions__sheet__in=records, pk__gt=entry.pk).distinct()
    standing = since.exclude(state=Entry.State.UNDONE).order_by("pk")
    return list(standing[: MOST_REWOUND + 1])


def _played_again(entry: Entry, table: Table) -> Replayed:
    def roller_for(target: str, roll: Roll) -> Roller:
        """A die not needed the first time is the same in every preview, and when applied."""
        seed = salted_hmac("replay", f"{entry.pk}/{target}/{roll.purpose}", algorithm="sha256")
        dice = random.Random(seed.digest())
        return lambda sides: dice.randint(1, sides)

    plan = Plan.read(entry.plan)
    sheets = {key: table[key].value for key in plan.sheet_ids}
    scene = Scene(plan, sheets, table[plan.target_ids[0]].rules, roller_for)
    scene.play()
    changes: list[RowChange] = []
    for key, sheet in scene.sheets_after().items():
        stored = table[key]
        changes += rows.diff(stored.rows, storage.to_rows(stored.record, sheet, stored.rows))
    for key, result in scene.results.items():
        changes += fight_rows.renewals(table[key], result.play.renewed)
    return Replayed(entry, scene, changes)
