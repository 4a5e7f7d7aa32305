import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MANAGE = Path(__file__).parents[2] / "manage.py"
SHEET = {"ruleset": "defense", "name": "Zoë", "max_hp": 40}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def hit_for(damage):
    request = {"sheet": SHEET, "action": {"type": "hit", "damage": damage}}
    return json.dumps(request, ensure_ascii=False).encode() + b"\n"


@pytest.fixture
def start(tmp_path):
    """Start the real command in an empty folder, where its data would go too."""
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "GAMBESON_DATA": str(tmp_path / "data"),
    }
    env.pop("DATABASE_URL", None)
    command = [sys.executable, MANAGE, "resolve"]
    return lambda *arguments: subprocess.Popen(
        [*command, *arguments], env=env, cwd=tmp_path, **PIPES
    )


def finish(process, sent=b""):
    output, errors = process.communicate(sent)
    return process.returncode, [json.loads(line) for line in output.splitlines()], errors.decode()


def test_standard_input_is_answered_with_no_database_and_no_data_folder(start, tmp_path):
    status, answers, errors = finish(start(), hit_for(7) + b"\n  \n" + hit_for("d1+1"))
    assert (status, errors) == (0, "")
    assert [answer["sheet"]["hp"] for answer in answers] == [33, 38]
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_powershell_saved_is_read(start, tmp_path):
    (tmp_path / "my blows.jsonl").write_text(hit_for(7).decode(), "utf-16", newline="\r\n")
    status, answers, _ = finish(start("my blows.jsonl"))
    assert (status, [answer["sheet"]["name"] for answer in answers]) == (0, ["Zoë"])


def test_each_bad_line_gets_an_error_the_others_run_and_the_status_is_1(start):
    bad = [b"{oops\n", b"[]\n", b"\x80\xff\n", hit_for("2d")]
    status, answers, errors = finish(start(), b"".join([*bad, hit_for(7)]))
    assert (status, errors) == (1, "")
    assert [list(answer) for answer in answers[:4]] == [["error"]] * 4
    assert "on one line" in answers[0]["error"]
    assert answers[3]["error"].startswith("damage: ")
    assert answers[4]["damage"] == 7


def test_a_missing_file_is_named_without_a_traceback(start):
    status, answers, errors = finish(start("lost.jsonl"))
    assert (status, answers) == (1, [])
    assert "lost.jsonl" in errors
    assert "Traceback" not in errors


def test_a_line_is_answered_at_once_and_a_reader_may_leave_early(start):
    with start() as process:
        process.stdin.write(hit_for(7))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["damage"] == 7
        process.stdout.close()
        process.stdin.write(hit_for(7))
        process.stdin.close()
        assert process.stderr.read() == b""
