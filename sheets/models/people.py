from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

USERNAME_LENGTH = 60


def folded(username: str) -> str:
    return AbstractBaseUser.normalize_username(username).strip().casefold()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))

    def create_guest(self) -> "User":
        guest = User()
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    """A guest until they take a name."""

    username = models.CharField(max_length=USERNAME_LENGTH, null=True, unique=True)
    # SQLite ignores case in ASCII only, so the name that logins match is stored.
    folded_name = models.TextField(null=True, unique=True)
    joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.username or "Guest"

    @property
    def is_guest(self) -> bool:
        return self.username is None

    def set_name(self, username: str) -> None:
        self.username, self.folded_name = username, folded(username)
