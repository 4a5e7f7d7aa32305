import logging
import re

_SECRET = re.compile(r"[0-9a-f]{40,}", re.IGNORECASE)


class WithoutSecrets(logging.Formatter):
    """Share links, invitations and login codes carry their secret in the address.

    This is a formatter because a filter never sees the text of a traceback.
    """

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", super().format(record))
