import subprocess
import sys

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Run every test. Any arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        arguments = argv[2:] or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        pytest = [sys.executable, "-m", "pytest", *arguments]
        sys.exit(subprocess.call(pytest, cwd=settings.BASE_DIR))
