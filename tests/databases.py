"""Which database the tests run on: SQLite, unless GAMBESON_TEST_POSTGRESQL names a server.

The tests make databases of their own there, and never read DATABASE_URL.
"""

import atexit
import os
import secrets
from functools import cache
from urllib.parse import urlsplit

import psycopg

POSTGRESQL = os.environ.get("GAMBESON_TEST_POSTGRESQL", "")
HOSTS_SETTINGS = (
    "DATABASE_URL",
    "FORWARDED_ALLOW_IPS",
    "GAMBESON_DATA",
    "GAMBESON_INVITE_ONLY",
    "GAMBESON_LAN_HOST",
    "GAMBESON_URL",
    "GAMBESON_WORKERS_KEY",
)


def new_name():
    return f"gambeson_test_{secrets.token_hex(6)}"


def run_sql(statement, url=POSTGRESQL):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@cache
def url_for(data_folder):
    """Each data folder has a database to itself, as it has on SQLite."""
    if not POSTGRESQL:
        return ""
    name = new_name()
    run_sql(f"CREATE DATABASE {name}")
    atexit.register(run_sql, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
