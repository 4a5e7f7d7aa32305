from uuid import uuid4

from django.db import models
from django.utils import timezone

from sheets.rules.values import NAME_LENGTH


class Token(models.Model):
    """Lets a program act as a person, through the API. Its secret is never stored."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey("User", models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    secret_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
