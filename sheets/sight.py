"""What a viewer may see of a sheet and of the log. Hidden means not sent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol, Self
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from sheets.models import Campaign, Entry, Link, Mention, Sheet, User
from sheets.rules.telling import Sentence, Step, Story

UNSEEN = Sentence("unseen", "Something happened")
# Values that give away nothing about the sheet that their step is about.
_OPEN_VALUES = {"round", "count"}


class Sight(IntEnum):
    NOTHING = 0
    HEALTH = 1
    ALL = 2


class Viewer(Protocol):
    @property
    def user(self) -> User | None: ...
    @property
    def link(self) -> Link | None: ...
    @property
    def campaign(self) -> Campaign | None: ...
    @property
    def is_gm(self) -> bool: ...


def sight_of(viewer: Viewer, sheet: Sheet) -> Sight:
    is_here = sheet.campaign_id == (viewer.campaign and viewer.campaign.pk)
    if viewer.link:
        is_own = viewer.link.sheet_id == sheet.pk
    else:
        is_own = viewer.user is not None and sheet.owner_id == viewer.user.pk
    if is_own or (viewer.is_gm and is_here):
        return Sight.ALL
    # What another table is shown of a creature says nothing of what this one may see.
    if sheet.shown == Sheet.Shown.NOTHING or (sheet.kind == "creature" and not is_here):
        return Sight.NOTHING
    if viewer.link:
        return Sight.HEALTH
    is_concealed = sheet.kind == "creature" and sheet.shown == Sheet.Shown.HEALTH
    return Sight.HEALTH if is_concealed else Sight.ALL


def name_as_seen(viewer: Viewer, sheet: Sheet) -> str:
    return sheet.title if sight_of(viewer, sheet) else "Someone unseen"


def seen_entries(campaign: UUID, user: int | None, linked_sheet: UUID | None) -> Q:
    """`sight_of` as a filter for anyone but a GM, so that a log's count gives nothing away either.

    Of a concealed creature only blows are told, and of a hidden one nothing.
    """
    concealed = Q(sheet__kind="creature", sheet__shown=Sheet.Shown.HEALTH)
    if linked_sheet:
        own, concealed = Q(sheet=linked_sheet), Q(pk__isnull=False)
    else:
        own = Q(sheet__owner=user)
    is_here = Q(sheet__campaign=campaign) | ~Q(sheet__kind="creature")
    known = own | (is_here & ~Q(sheet__shown=Sheet.Shown.NOTHING))
    mentions = Mention.objects.filter(entry=OuterRef("pk"))
    targets = mentions.filter(is_source=False)
    return (
        Q(of_table=True)
        | Q(Exists(targets.filter(own | (known & ~concealed))))
        | Q(Exists(targets.filter(known)), Q(is_blow=True) | Q(Exists(mentions.filter(own))))
    )


def story_as_seen(viewer: Viewer, entry: Entry, sheets: Iterable[Sheet]) -> Story:
    return Vantage.on(viewer, entry, sheets).story(entry)


def steps_as_seen(
    viewer: Viewer, steps: Iterable[Step], sheets: Iterable[Sheet], attacker: str
) -> tuple[Step, ...]:
    return Vantage(_glimpses(viewer, sheets), attacker).steps(steps)


class _Glimpse(NamedTuple):
    id: str
    sight: Sight
    title: str


def _glimpses(viewer: Viewer, sheets: Iterable[Sheet]) -> tuple[_Glimpse, ...]:
    return tuple(_Glimpse(str(sheet.pk), sight_of(viewer, sheet), sheet.title) for sheet in sheets)


@dataclass(frozen=True)
class Vantage:
    """All that decides how one entry reads to one viewer."""

    glimpses: tuple[_Glimpse, ...]
    attacker: str
    sees_erased: bool = False

    @classmethod
    def on(cls, viewer: Viewer, entry: Entry, sheets: Iterable[Sheet]) -> Self:
        is_its_gm = viewer.is_gm and entry.campaign_id == (viewer.campaign and viewer.campaign.pk)
        return cls(_glimpses(viewer, sheets), entry.story["source"], sees_erased=is_its_gm)

    @cached_property
    def sheets(self) -> dict[str, _Glimpse]:
        return {glimpse.id: glimpse for glimpse in self.glimpses}

    def story(self, entry: Entry) -> Story:
        story = Story.from_json(entry.story)
        headline = self.step(story.headline, is_headline=True) or UNSEEN()
        steps, shifts = self.steps(story.steps), self.steps(story.shifts)
        if headline.kind == "several" and len({step.about for step in steps}) == 1:
            # "For several" would give away that the others are there.
            headline, steps = steps[0], steps[1:]
        if any(step.about not in ("", headline.about) for step in (*steps, *shifts)):
            steps, shifts = _headed(steps), _headed(shifts)
        quoted = story.quoted and self.step(story.quoted, is_headline=True)
        return Story(headline, steps, shifts, quoted)

    def sight(self, sheet_id: str) -> Sight:
        if sheet := self.sheets.get(sheet_id):
            return sheet.sight
        is_erased = bool(sheet_id)
        return Sight.NOTHING if is_erased and not self.sees_erased else Sight.ALL

    def step(self, step: Step, *, is_headline: bool = False) -> Step | None:
        """The step in a wording that needs only what may be seen, if it has one."""
        sight = self.sight(step.about)
        if not sight and not is_headline:
            return None
        sees_attacker = self.sight(self.attacker) is Sight.ALL
        values = {
            name: value
            for name, value in step.values.items()
            if name in _OPEN_VALUES
            or (sees_attacker if name in step.of_attacker else sight is Sight.ALL)
        }
        if sight and step.about in self.sheets:
            values["bearer"] = self.sheets[step.about].title
        seen = replace(step, values=values)
        if sight is not Sight.ALL:
            # A mark would tell which rule applied, such as the one for armor.
            seen = replace(seen, rule="", mark="")
        return seen if seen.spans else None

    def steps(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        return tuple(visible for step in steps if (visible := self.step(step)))


def _headed(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Each run of steps begins with the name of the sheet that it is about."""
    return tuple(
        step if step.about == last.about else replace(step, heading=step.values.get("bearer", ""))
        for last, step in pairwise([UNSEEN(), *steps])
    )
