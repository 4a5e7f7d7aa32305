"""Settings that whoever hosts gives as environment variables."""

import os
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

# Not for hosts to set: `serve` hands the stored secret key to its workers in it.
WORKERS_KEY_VARIABLE = "GAMBESON_WORKERS_KEY"

_ON = ("1", "true", "yes", "on")
_OFF = ("", "0", "false", "no", "off")


def switch(name: str) -> bool:
    """A misspelt value stops the start, since a guess could leave a private server open."""
    value = os.environ.get(name, "").strip().lower()
    if value not in _ON + _OFF:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 for on, or 0 for off.")
    return value in _ON


class PublicAddress(NamedTuple):
    scheme: str
    host: str
    # With the port, unless it is the scheme's usual one.
    authority: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}"


def public_address() -> PublicAddress | None:
    text = os.environ.get("GAMBESON_URL", "").strip()
    if not text:
        return None
    scheme, _, authority = text.lower().removesuffix("/").partition("://")
    host, port = split_domain_port(authority)
    usual_port = {"http": "80", "https": "443"}.get(scheme)
    if not (host and usual_port):
        raise ImproperlyConfigured(
            f"GAMBESON_URL is {text!r}. Set it to the address that people open, with no path, "
            "such as https://sheets.example.org"
        )
    return PublicAddress(scheme, host, host if port in ("", usual_port) else f"{host}:{port}")


def postgresql() -> dict[str, Any] | None:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    try:
        is_postgresql = urlsplit(url).scheme in ("postgres", "postgresql")
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        is_postgresql = False
    if not (is_postgresql and database["NAME"]):
        # The message leaves the value out, since it holds a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE, with "
            "any punctuation in the password percent-encoded. Unset it to use SQLite."
        )
    # Without these, a database that has vanished from the network holds a request for minutes.
    patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {**patience, **given, "application_name": "gambeson"}}
