"""The health check and the error pages."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from sheets.access import NotYours
from sheets.models import Sheet
from sheets.views.answers import problem_page


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Sheet.objects.exists()
    except DatabaseError:
        return HttpResponse("The database isn’t answering.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The request was too large, or wasn’t well formed. Go back and try again."
    return problem_page(request, "That couldn’t be read", advice, status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_page(request, "That isn’t yours to do", str(exception), status=403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Allow cookies for this site, reload the page, and try again."
    return problem_page(request, "That page had gone stale", advice, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) if isinstance(exception, NotYours) else "Check the address."
    return problem_page(request, "Nothing here for you", advice, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    # Rendered without the request, since its session may be what failed.
    advice = "Nothing that was saved is lost. Try again, or tell whoever runs this server."
    page = render_to_string("problem.html", {"title": "Something broke", "advice": advice})
    return HttpResponse(page, status=500)
