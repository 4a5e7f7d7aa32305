import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from combat import rolling
from combat.rules.request import answer
from sheets.decoding import decode_lines, read_json
from sheets.rules.refusal import Refused


class Command(BaseCommand):
    help = "Work out rules: one JSON request a line in, one JSON answer a line out."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="standard input if left out")

    def handle(self, *args: object, **options: Any) -> None:
        failed = False
        for line in _lines(options["file"]):
            try:
                result = answer(read_json(line), rolling.roll)
            except Refused as refusal:
                result, failed = {"error": str(refusal)}, True
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
        if failed:
            sys.exit(1)


def _lines(name: str) -> Iterator[str]:
    try:
        with Path(name).open("rb") if name != "-" else sys.stdin.buffer as source:
            yield from (line for line in decode_lines(source) if line.strip())
    except OSError as error:
        raise CommandError(f"Can't read {name}: {error.strerror}.") from None
