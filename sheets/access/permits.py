"""Who may do what. Every view and service starts from a `Grant` or a `Seat` made here."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import F, FilteredRelation, Q
from django.http import Http404
from django.urls import reverse

from sheets.access.visibility import Visibility, visibility_of
from sheets.models import Campaign, Link, Membership, Sheet, User

NO_SHEET = (
    "If this is someone’s sheet, ask them for a share link: a sheet’s own address only works for "
    "its owner and their campaign. If it was a share link, it has been revoked."
)
IN_THE_BIN = "This sheet is in the bin. It will be here again if its owner restores it."
NO_CAMPAIGN = "If this is someone’s campaign, ask its GM for an invitation link."


class NotYours(Http404):
    """A 404 for what is missing, or hidden from this person. The message says what to do."""


class Level(IntEnum):
    VIEW = 1
    EDIT = 2
    OWN = 3


@dataclass(frozen=True)
class Seat:
    """A person's place in a campaign."""

    campaign: Campaign
    user: User
    is_gm: bool
    needs_gm: bool = False
    link = None
    sheet = None

    @property
    def scope(self) -> Campaign:
        return self.campaign

    @property
    def own_sheet(self) -> UUID | None:
        """The first of a player's characters here. A GM owns too many for one to stand out."""
        if self.is_gm:
            return None
        own = self.campaign.sheets.filter(owner=self.user, binned=False, role=Sheet.Role.OWN)
        return own.order_by("created").values_list("pk", flat=True).first()

    def renewed(self) -> "Seat":
        return campaign_seat(self.user, self.campaign.pk, gm=self.needs_gm)

    def level_on(self, sheet: Sheet) -> Level | None:
        if sheet.campaign_id != self.campaign.pk:
            return None
        if sheet.role == Sheet.Role.CATALOGUE:
            return Level.EDIT if self.is_gm else None
        if sheet.role == Sheet.Role.STASH:
            return Level.EDIT
        if sheet.owner_id == self.user.pk:
            return Level.OWN
        if sheet.binned:
            return None
        if self.is_gm:
            return Level.EDIT
        return Level.VIEW if visibility_of(self, sheet) is Visibility.ALL else None

    def may_edit(self, sheet: Sheet) -> bool:
        return not sheet.binned and (self.level_on(sheet) or 0) >= Level.EDIT


@dataclass(frozen=True)
class Grant:
    """What a visitor may do with one sheet, as themselves or through a link."""

    sheet: Sheet
    level: Level
    user: User | None
    link: Link | None = None
    seat: Seat | None = None
    needs: Level = Level.VIEW

    @property
    def campaign(self) -> Campaign | None:
        return self.sheet.campaign

    @property
    def scope(self) -> Campaign | Sheet:
        """The row that a write locks."""
        return self.campaign or self.sheet

    @property
    def handle(self) -> str:
        return self.link.secret if self.link else str(self.sheet.pk)

    @property
    def url(self) -> str:
        return reverse("sheet", args=[self.handle])

    @property
    def can_edit(self) -> bool:
        return self.level >= Level.EDIT and not self.sheet.binned

    @property
    def is_owner(self) -> bool:
        return self.level is Level.OWN

    @property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.is_gm

    def renewed(self) -> "Grant":
        return sheet_grant(self.user, self.handle, self.needs)

    def may_edit(self, sheet: Sheet) -> bool:
        if sheet.pk == self.sheet.pk:
            return self.can_edit
        return self.seat is not None and self.seat.may_edit(sheet)

    def checked(self) -> Self:
        if self.level < self.needs:
            raise PermissionDenied(
                "Only this sheet’s owner can do that."
                if self.needs is Level.OWN
                else "You can read this sheet, but not change it."
            )
        if self.sheet.binned and self.needs is Level.EDIT:
            raise PermissionDenied("This sheet is in the bin. Restore it first.")
        return self


Permit = Grant | Seat


def sheet_grant(user: User | None, handle: str | UUID, needs: Level) -> Grant:
    """`handle` is a sheet's id or a link's secret."""
    try:
        sheet_id = UUID(str(handle))
    except ValueError:
        return _link_grant(user, str(handle), needs).checked()
    if user is None:
        raise NotYours(NO_SHEET)
    sheet, seat = _sheet_and_seat(sheet_id, user)
    level = seat.level_on(sheet) if seat else Level.OWN if sheet.owner_id == user.pk else None
    if level is None:
        would_see = seat is not None and visibility_of(seat, sheet) is Visibility.ALL
        raise NotYours(IN_THE_BIN if sheet.binned and would_see else NO_SHEET)
    return Grant(sheet, level, user, seat=seat, needs=needs).checked()


def campaign_seat(user: User | None, campaign_id: UUID, *, gm: bool = False) -> Seat:
    members = Membership.objects.select_related("campaign")
    member = members.filter(campaign=campaign_id, user=user.pk).first() if user else None
    if user is None or member is None:
        raise NotYours(NO_CAMPAIGN)
    if gm and not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return Seat(member.campaign, user, member.is_gm, needs_gm=gm)


def _sheet_and_seat(sheet_id: UUID, user: User) -> tuple[Sheet, Seat | None]:
    is_theirs = Q(campaign__memberships__user=user.pk)
    member = FilteredRelation("campaign__memberships", condition=is_theirs)
    sheets = Sheet.objects.select_related("campaign")
    try:
        sheet = sheets.annotate(member=member, is_gm=F("member__is_gm")).get(pk=sheet_id)
    except Sheet.DoesNotExist:
        raise NotYours(NO_SHEET) from None
    if sheet.campaign is None or sheet.is_gm is None:
        return sheet, None
    return sheet, Seat(sheet.campaign, user, sheet.is_gm)


def _link_grant(user: User | None, secret: str, needs: Level) -> Grant:
    links = Link.objects.select_related("sheet__campaign")
    link = links.filter(secret=secret).first() if secret.isalnum() else None
    if link is None:
        raise NotYours(NO_SHEET)
    if link.sheet.binned:
        raise NotYours(IN_THE_BIN)
    level = Level.EDIT if link.access == Link.Access.EDIT else Level.VIEW
    return Grant(link.sheet, level, user, link, needs=needs)
