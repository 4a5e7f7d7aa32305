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
from sheets.models.journal import ErasedMention
from sheets.rules.steps import SENTENCES, Sentence, Step, Story

UNSEEN = Sentence("unseen", "Something happened")
# In place of a sheet's id, for a step whose values are told only to the campaign's GMs.
FOR_GMS = "gms"


class Visibility(IntEnum):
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


def visibility_of(viewer: Viewer, sheet: Sheet) -> Visibility:
    is_here = sheet.campaign_id == (viewer.campaign and viewer.campaign.pk)
    if viewer.link:
        is_own = viewer.link.sheet_id == sheet.pk
    else:
        is_own = viewer.user is not None and sheet.owner_id == viewer.user.pk
    if is_own or (viewer.is_gm and is_here):
        return Visibility.ALL
    # What another table is shown of a creature says nothing of what this one may see.
    if sheet.is_hidden or (sheet.kind == "creature" and not is_here):
        return Visibility.NOTHING
    if viewer.link:
        return Visibility.HEALTH
    is_concealed = sheet.kind == "creature" and sheet.shown == Sheet.Shown.HEALTH
    return Visibility.HEALTH if is_concealed else Visibility.ALL


def sheets_in_sight(viewer: Viewer, least: Visibility, *, erased: bool = False) -> Q:
    """`visibility_of` as a filter on sheets, or on the mentions of `erased` ones."""
    is_here, is_creature = Q(campaign=viewer.campaign), Q(kind="creature")
    if viewer.link:
        seen = Q(("sheet_id" if erased else "pk", viewer.link.sheet_id))
    else:
        seen = Q(owner=viewer.user) | is_here if viewer.is_gm else Q(owner=viewer.user)
    known = ~Q(shown=Sheet.Shown.NOTHING) & (is_here | ~is_creature)
    if not erased:
        known &= ~Q(role=Sheet.Role.RESERVE)
    if least is Visibility.HEALTH:
        return seen | known
    return seen if viewer.link else seen | (known & ~Q(is_creature, shown=Sheet.Shown.HEALTH))


def seeing_erased(viewer: Viewer) -> Q:
    """`EntryFilter.sees_erased` as a filter on entries."""
    seen = Q(campaign=viewer.campaign) if viewer.is_gm else Q(pk__in=())
    if viewer.user and not viewer.link:
        seen |= Q(author=viewer.user, story__has_key="who")
    return seen


def name_as_seen(viewer: Viewer, sheet: Sheet) -> str:
    return sheet.title if visibility_of(viewer, sheet) else "Someone unseen"


def in_audience(viewer: Viewer) -> Q:
    """An entry for GMs stays with its campaign's, or once that is gone with its author."""
    seen = Q(audience=Entry.Audience.ALL)
    if viewer.is_gm:
        seen |= Q(campaign=viewer.campaign)
    if viewer.user and not viewer.link:
        seen |= Q(campaign=None, author=viewer.user)
    return seen


def seen_entries(campaign: UUID, user: int | None, linked_sheet: UUID | None) -> Q:
    """`visibility_of` as a filter for all but GMs, so that a log's count gives nothing away.

    Of a concealed creature only blows are told, and of a hidden one nothing.
    """
    mentions = Mention.objects.filter(entry=OuterRef("pk"))
    own = Q(sheet=linked_sheet) if linked_sheet else Q(sheet__owner=user)
    is_in_it = Q(Exists(mentions.filter(own)))
    # What a sheet did before it came here was in its log then, and stays there.
    seen = Q(of_table=True) | (is_in_it & ~Q(campaign=campaign))
    seen |= Q(Exists(mentions.filter(own, is_source=False)))
    erased = ErasedMention.objects.filter(entry=OuterRef("pk"))
    for rows, of in ((mentions.exclude(sheet__role=Sheet.Role.RESERVE), "sheet__"), (erased, "")):
        is_creature = Q((f"{of}kind", "creature"))
        known = rows.filter(Q((f"{of}campaign", campaign)) | ~is_creature, is_source=False)
        known = known.exclude(Q((f"{of}shown", Sheet.Shown.NOTHING)))
        seen |= Q(Exists(known), Q(is_blow=True) | is_in_it)
        if not linked_sheet:
            seen |= Q(Exists(known.exclude(is_creature, Q((f"{of}shown", Sheet.Shown.HEALTH)))))
    return seen


def story_as_seen(viewer: Viewer, entry: Entry, sheets: Iterable[Sheet]) -> Story:
    return EntryFilter.on(viewer, entry, sheets).story(entry)


def steps_as_seen(
    viewer: Viewer, steps: Iterable[Step], sheets: Iterable[Sheet], attacker: str
) -> tuple[Step, ...]:
    return EntryFilter(_glimpses(viewer, sheets), attacker).steps(steps)


class _Glimpse(NamedTuple):
    id: str
    sight: Visibility
    title: str


def _glimpses(viewer: Viewer, sheets: Iterable[Sheet]) -> tuple[_Glimpse, ...]:
    return tuple(
        _Glimpse(str(sheet.pk), visibility_of(viewer, sheet), sheet.title) for sheet in sheets
    )


@dataclass(frozen=True)
class EntryFilter:
    """Filters one entry's steps for one viewer."""

    glimpses: tuple[_Glimpse, ...]
    attacker: str
    # Those of which the entry has no record at all, such as sheets that weren't in its file.
    sees_erased: bool = False

    @classmethod
    def on(cls, viewer: Viewer, entry: Entry, sheets: Iterable[Sheet]) -> Self:
        is_its_gm = viewer.is_gm and entry.campaign_id == (viewer.campaign and viewer.campaign.pk)
        # A sheet's imported log holds only what its reader could see when they exported it.
        is_importer = (
            "who" in entry.story
            and not viewer.link
            and viewer.user is not None
            and entry.author_id == viewer.user.pk
        )
        glimpses = _glimpses(viewer, sheets)
        return cls(glimpses, entry.story["source"], sees_erased=is_its_gm or is_importer)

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
        if quoted and quoted.kind == "several" and not all(g.sight for g in self.glimpses):
            quoted = UNSEEN()
        return Story(headline, steps, shifts, quoted)

    def sight(self, sheet_id: str) -> Visibility:
        if sheet := self.sheets.get(sheet_id):
            return sheet.sight
        is_erased = bool(sheet_id)
        return Visibility.NOTHING if is_erased and not self.sees_erased else Visibility.ALL

    def step(self, step: Step, *, is_headline: bool = False) -> Step | None:
        """The step in a wording that needs only what may be seen, if it has one."""
        sight = self.sight(step.about)
        if not sight and not is_headline:
            return None
        sees_attacker = self.sight(self.attacker) is Visibility.ALL
        bearer = self.sheets[step.about].title if sight and step.about in self.sheets else None
        seen = step_in_sight(step, sight, sees_attacker, bearer)
        return seen if seen.can_be_told else None

    def steps(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        return tuple(visible for step in steps if (visible := self.step(step)))


def step_in_sight(step: Step, sight: Visibility, sees_attacker: bool, bearer: str | None) -> Step:
    """With only the values that someone may be told who sees that much of its sheet."""
    values = {
        name: value
        for name, value in step.values.items()
        if name in SENTENCES[step.kind].open_values
        or (sees_attacker if name in step.of_attacker else sight is Visibility.ALL)
    }
    seen = replace(step, values=values if bearer is None else values | {"bearer": bearer})
    # A mark would tell which rule applied, such as the one for armor.
    return seen if sight is Visibility.ALL else replace(seen, rule="", mark="")


def _headed(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Each run of steps begins with the name of the sheet that it is about."""
    return tuple(
        step if step.about == last.about else replace(step, heading=step.values.get("bearer", ""))
        for last, step in pairwise([UNSEEN(), *steps])
    )
