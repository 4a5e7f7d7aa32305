from django.db import models


class SharedKey(models.Model):
    """The secret key of the servers that share a PostgreSQL database. It has one row at most."""

    id = models.BooleanField(primary_key=True, default=True)
    key = models.TextField()
