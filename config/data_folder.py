"""The one folder that holds everything stored: the database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

FOLDER = (
    Path(os.environ.get("GAMBESON_DATA") or user_data_path("gambeson", appauthor=False))
    .expanduser()
    .resolve()
)
DATABASE = FOLDER / "gambeson.sqlite3"
SECRET_KEY_FILE = FOLDER / "secret-key"


def secret_key() -> str:
    """The stored key, or a new one. Only `create` stores it, so `resolve` writes nothing."""
    try:
        stored = SECRET_KEY_FILE.read_text(encoding="ascii").strip()
    except (FileNotFoundError, NotADirectoryError):
        stored = ""
    return stored or secrets.token_urlsafe(50)


def create(key: str) -> None:
    FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not SECRET_KEY_FILE.exists() or not SECRET_KEY_FILE.stat().st_size:
        SECRET_KEY_FILE.touch(mode=0o600)
        SECRET_KEY_FILE.write_text(key, encoding="ascii")
