import os
import tempfile

# Tests never touch the data of whoever runs them.
_folder = tempfile.TemporaryDirectory(prefix="gambeson-tests-", ignore_cleanup_errors=True)
os.environ["GAMBESON_DATA"] = _folder.name

from config.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
