import secrets
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_secret() -> str:
    return secrets.token_hex(20)


class Link(models.Model):
    """A share link. Its secret stands in the sheet's address, in place of the sheet's id."""

    class Access(models.TextChoices):
        VIEW = "view"
        EDIT = "edit"

    id = models.UUIDField(primary_key=True, default=uuid4)
    sheet = models.ForeignKey("Sheet", models.CASCADE, related_name="links")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    access = models.CharField(max_length=4, choices=Access)
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.secret])
