"""Typed passwords. Every guess goes through django-axes, which counts the wrong ones."""

from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse

from sheets.models.people import User, folded
from sheets.rules.refusal import Refused


def proven_user(request: HttpRequest, name: str, *, if_wrong: str) -> User:
    """The person with this name, if the request has their password."""
    password = request.POST.get("password", "")
    could_be_a_name = folded(name) and folded(name).isprintable()
    if could_be_a_name and (user := authenticate(request, username=name, password=password)):
        return user
    if getattr(request, "axes_locked_out", False):
        minutes = settings.AXES_COOLOFF_TIME.seconds // 60
        raise Refused("password", f"Too many wrong passwords. Try again in {minutes} minutes.")
    raise Refused("password", if_wrong)


def chosen_password(request: HttpRequest) -> str:
    password = request.POST.get("new_password", "")
    if password != request.POST.get("repeated_password"):
        raise Refused("repeated_password", "The two passwords differ. Type them again.")
    return password


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For axes: guesses at “Tam” and at “TAM” count together."""
    return folded((credentials or {}).get("username") or "")


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """For axes: keep the view's page, whose form already gives the reason."""
    response.status_code = 429
    return response
