"""Make, check and revoke the tokens that programs call the API with."""

import hashlib
from uuid import UUID

from sheets.models import Token, User
from sheets.models.links import new_secret
from sheets.services.campaigns import read_name


def issue(*, user: User, name: str) -> str:
    """The new token's secret, which can't be had again."""
    secret = new_secret()
    Token.objects.create(user=user, name=read_name(name), secret_hash=_hashed(secret))
    return secret


def owner_of(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(secret_hash=_hashed(secret)).first()
    return token.user if token else None


def revoke(*, user: User, token_id: UUID) -> None:
    user.tokens.filter(pk=token_id).delete()


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
