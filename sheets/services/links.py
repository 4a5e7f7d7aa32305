"""Make and revoke share links."""

from uuid import UUID

from sheets.access import Grant
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.models import Link
from sheets.rules.refusal import Refused


def make_link(*, grant: Grant, access: object, submission: Submission | None = None) -> Answer:
    if access not in Link.Access.values:
        raise Refused("access", "This must be view or edit.")

    def work(draft: Draft[Grant]) -> Answer:
        return {"link": str(Link.objects.create(sheet=grant.sheet, access=str(access)).pk)}

    return write(grant, submission, work)


def revoke_link(*, grant: Grant, link_id: UUID) -> Answer:
    def work(draft: Draft[Grant]) -> None:
        grant.sheet.links.filter(pk=link_id).delete()
        # The new revision makes the link's open pages ask again, and be turned away.
        draft.touched.add(grant.sheet.pk)

    return write(grant, None, work)
