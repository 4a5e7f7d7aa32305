from uuid import uuid4

from django.db import models
from django.utils import timezone


class PendingAction(models.Model):
    """An action that waits for a die or a choice. The dice so far are in `action`."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    sheet = models.ForeignKey("sheets.Sheet", models.CASCADE, related_name="+")
    action = models.JSONField()
    own_dice = models.BooleanField()
    # Whether the product has rolled any of the dice. Abandoning those is logged.
    rolled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
