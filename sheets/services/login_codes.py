"""Codes that carry a login to another device. Each works once, and not for long."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from sheets.access import NotYours
from sheets.models.links import new_secret
from sheets.models.people import LoginCode, User

MINUTES = 5
SPENT = (
    f"This login code has been used or replaced, or is over {MINUTES} minutes old. "
    "Make a new one from the account page on your other device."
)


@transaction.atomic
def issue(*, user: User) -> str:
    """The new code's secret, which can't be had again. It replaces the person's last code."""
    now = timezone.now()
    LoginCode.objects.filter(Q(user=user) | Q(expires__lte=now)).delete()
    secret = new_secret()
    expires = now + timedelta(minutes=MINUTES)
    LoginCode.objects.create(user=user, secret_hash=_hashed(secret), expires=expires)
    return secret


def owner_of(secret: str) -> User:
    code = _live(secret).select_related("user").first()
    if code is None:
        raise NotYours(SPENT)
    return code.user


def redeem(*, secret: str) -> User:
    user = owner_of(secret)
    # Of two requests at once, only one deletes the row.
    deleted, _ = _live(secret).delete()
    if not deleted:
        raise NotYours(SPENT)
    return user


def _live(secret: str) -> QuerySet[LoginCode]:
    return LoginCode.objects.filter(secret_hash=_hashed(secret), expires__gt=timezone.now())


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
