"""Actions sent from a sheet's own page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat import actions, forms
from sheets.views.requests import editable, sent_by, submission_of
from sheets.views.sheet import refreshed


@require_POST
def act(request: HttpRequest, handle: str) -> HttpResponse:
    grant, sent = editable(request, handle), sent_by(request)
    actions.perform(
        grant=grant,
        action=forms.action_from(sent, grant.sheet.ruleset),
        manner=forms.manner_from(sent),
        submission=submission_of(request),
    )
    return refreshed(request, grant)


@require_POST
def reply(request: HttpRequest, handle: str, pending_id: UUID) -> HttpResponse:
    grant = editable(request, handle)
    actions.reply(
        grant=grant,
        pending_id=pending_id,
        answer=lambda question: forms.reply_from(sent_by(request), question),
        submission=submission_of(request),
    )
    return refreshed(request, grant)


@require_POST
def abandon(request: HttpRequest, handle: str, pending_id: UUID) -> HttpResponse:
    grant = editable(request, handle)
    actions.abandon(grant=grant, pending_id=pending_id, submission=submission_of(request))
    return refreshed(request, grant)
