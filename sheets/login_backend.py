"""Django's logins, with a prepared query for the user, since every request reads one."""

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from sheets.models import User
from sheets.prepared import first, prepared

# Sessions store this name, so moving the class would log everyone out.
NAME = "sheets.login_backend.Backend"


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = first(_user(user_id))
        return user if user and self.user_can_authenticate(user) else None


@prepared
def _user(user: int) -> QuerySet[User]:
    return User.objects.filter(pk=user)
