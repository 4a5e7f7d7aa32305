"""The login backend that guests' sessions name."""

from django.contrib.auth.backends import BaseBackend

from sheets.models import User

# Sessions store this name, so moving the class would log everyone out.
NAME = "sheets.login_backend.Backend"


class Backend(BaseBackend):
    """Django's own backend checks passwords, and serves the sessions that name it."""

    def get_user(self, user_id: int) -> User | None:
        user = User.objects.filter(pk=user_id).first()
        return user if user and user.is_active else None
