"""A page that nothing has changed since it was last rendered isn't rendered again."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from sheets import storage
from sheets.access import Permit
from sheets.memory import RevisionMemory
from sheets.views.requests import opened_by

_PAGES = RevisionMemory[bytes](room=4_000_000, size_of=len)


def rendered(
    request: HttpRequest,
    permit: Permit,
    template: str,
    context: Callable[[], Mapping[str, Any]],
    *also: Hashable,
) -> HttpResponse:
    """`also` is whatever the page shows that is neither in the request nor under a revision."""

    def render() -> bytes:
        return render_to_string(template, context(), request).encode()

    if CookieStorage.cookie_name in request.COOKIES:
        return HttpResponse(render())
    browser = (request.META.get("CSRF_COOKIE"), request.build_absolute_uri(), opened_by(request))
    viewer = permit.user and (permit.user.pk, permit.user.username)
    sheet = permit.sheet and storage.version_of(permit.sheet)
    campaign = permit.campaign and (permit.campaign.pk, permit.campaign.revision)
    key = (template, browser, viewer, permit.is_gm, sheet, campaign, also)
    return HttpResponse(_PAGES.recall(key, render))
