#!/usr/bin/env python3
"""Set up `.venv` when it needs it, then hand over to `manage.py`. No arguments means `serve`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def make_venv() -> None:
    made = VENV / "made"
    if PYTHON.exists() and made.exists():
        return
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python couldn't make .venv. On Debian or Ubuntu, install python3-venv first.")
    for stamp in VENV.glob("*.installed"):
        stamp.unlink()
    made.touch()


def install(requirements: str) -> None:
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    wanted = hashlib.sha256(lists).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {requirements} into .venv. This happens once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard input and output belong to the command, which may be in a pipe.
    if subprocess.call(
        [*pip, "-r", str(ROOT / requirements)], stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("The install failed. Check your connection, then run this again.")
    stamp.write_text(wanted)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Gambeson needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    make_venv()
    install("requirements-dev.txt" if arguments[:1] == ["test"] else "requirements.txt")
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    main()
