"""Make the data folder and the database ready. It is safe to repeat."""

import gc
import sys

from django.core.management import call_command
from django.db import connection

from config.hosting import data_folder, database, secret_key
from config.hosting.backups.making import back_up
from config.hosting.schema import Schema


def prepare_data() -> None:
    with database.explaining_failures():
        data_folder.create()
        with database.one_at_a_time():
            schema = Schema(connection)
            schema.refuse_if_newer(f"The data in {database.whereabouts()}")
            if schema.is_behind:
                _upgrade(schema)
            secret_key.settle()


def _upgrade(schema: Schema) -> None:
    if database.is_sqlite() and not schema.is_blank:
        file = data_folder.safe_place("upgrade").with_suffix(".zip")
        back_up(file)
        print(f"Upgrading your data. A backup from before is in {file}", file=sys.stderr)
    schema.complete_the_record()
    # Each migration builds its models anew, and a process keeps the most memory that it ever had.
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(700, 2, 2)
    call_command("migrate", interactive=False, verbosity=0)
    gc.set_threshold(*usual)
