"""Make the data folder and the database ready. It is safe to repeat."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from config import data_folder


def prepare_data() -> None:
    try:
        data_folder.create(settings.SECRET_KEY)
        call_command("migrate", interactive=False, verbosity=0)
    except (OSError, DatabaseError) as error:
        raise CommandError(
            f"The data in {data_folder.FOLDER} can't be used: {error}. "
            "Set GAMBESON_DATA to a folder that you can write to."
        ) from error
