"""Fill a benchmark's database. Django must be set up before this is imported."""

from django.conf import settings
from django.db import transaction
from django.test import Client

from sheets import login_backend, storage
from sheets.journal import rows
from sheets.models import Change, Entry, Mention, Sheet
from sheets.services import library
from tests.factories import GuestFactory, MembershipFactory

EXAMPLE = library.starter("defense", example=True)


class Stock:
    def __init__(self):
        self.user = GuestFactory()
        client = Client()
        client.force_login(self.user, login_backend.NAME)  # as a real login does
        self.session = client.cookies[settings.SESSION_COOKIE_NAME].value

    def sheet(self, pieces=12, campaign=None):
        worn = EXAMPLE.gear[:12]
        spare = (worn[n % 12].but(id=f"spare-{n}", worn=False) for n in range(pieces - 12))
        sheet = EXAMPLE.but(gear=(*worn, *spare), hp=900_000, max_hp=900_000)
        return library.create_sheet(owner=self.user, sheet=sheet, campaign=campaign)

    @transaction.atomic
    def roster(self, size):
        """The roster's address, and that of its first sheet."""
        campaign = MembershipFactory(user=self.user, is_gm=True).campaign
        records = [self.sheet(campaign=campaign) for _ in range(size)]
        return campaign.get_absolute_url(), records[0].get_absolute_url()

    @transaction.atomic
    def lengthen_log(self, record, length):
        """Repeat the sheet's newest entry."""
        last = Entry.objects.filter(mentions__sheet=record).latest("pk")
        change = last.changes.values("model", "row", "field", "before", "after")[0]
        entries = Entry.objects.bulk_create(
            Entry(author=self.user, story=last.story, is_blow=True) for _ in range(length)
        )
        Mention.objects.bulk_create(Mention(entry=entry, sheet=record) for entry in entries)
        Change.objects.bulk_create(Change(entry=entry, **change) for entry in entries)

    @transaction.atomic
    def crowd(self, size):
        """Other people's sheets, each with its stats and one piece."""
        owner, sheet = GuestFactory(), EXAMPLE.but(gear=EXAMPLE.gear[:1], effects=())
        columns = {column: getattr(sheet, column) for column in storage.OWN_COLUMNS}
        records = Sheet.objects.bulk_create(
            Sheet(owner=owner, ruleset="defense", **columns) for _ in range(size)
        )
        parts = {}
        for record in records:
            parts |= storage.to_rows(record, sheet, {})
            del parts[storage.own_row(record)]
        rows.save(rows.diff({}, parts))
