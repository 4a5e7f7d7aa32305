"""Settings that whoever hosts gives as environment variables."""

import os

from django.core.exceptions import ImproperlyConfigured

_ON = ("1", "true", "yes", "on")
_OFF = ("", "0", "false", "no", "off")


def switch(name: str) -> bool:
    """A misspelt value stops the start, since a guess could leave a private server open."""
    value = os.environ.get(name, "").strip().lower()
    if value not in _ON + _OFF:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 for on, or 0 for off.")
    return value in _ON
