"""Play first, sign up later."""

from django.contrib.auth import login
from django.http import HttpRequest

from sheets.models import User
from sheets.views.requests import visitor


def visitor_or_new_guest(request: HttpRequest, *, invited: bool = False) -> User:
    if user := visitor(request):
        return user
    guest = User.objects.create_guest()
    login(request, guest)
    return guest
