"""Time the pages as ratios to a bare Django view, all in one run.

Run it as `python -m tests.benchmarks.speed`.
"""

import argparse
import http.client
import os
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from importlib import import_module
from itertools import count
from urllib.parse import urlencode

import django

from tests.benchmarks.footprint import footprint
from tests.server import ROOT, Server

RUN = 5
TARGETS = {
    "Sheet page, 12 pieces": 6,
    "Roster of 6": 5,
    "Roster of 30": 9,
    "An edit, 12 pieces": 10,
    "A blow, 12 pieces": 10,
}
CSRF = "x" * 32


class Browser:
    """One keep-alive connection. Each call gives the seconds that it took."""

    def __init__(self, port, session=""):
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.headers = {"Cookie": f"gambeson_session={session}; csrftoken={CSRF}"}

    def get(self, path):
        return self._timed("GET", path, None, self.headers)

    def post(self, path, **fields):
        headers = self.headers | {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "Idempotency-Key": secrets.token_hex(16),
            "X-CSRFToken": CSRF,
        }
        return self._timed("POST", path, urlencode(fields), headers)

    def _timed(self, method, path, body, headers):
        start = time.perf_counter()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        except ConnectionError:  # the server closes a connection that has been idle
            self.connection.close()
            return self._timed(method, path, body, headers)
        response.read()
        if response.status != 200:
            sys.exit(f"{method} {path} answered {response.status}")
        return time.perf_counter() - start


def start_bare(stack):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [f"--port={port}", "--http=h11", "--lifespan=off", "--log-level=error"]
    command = [sys.executable, "-m", "uvicorn", "tests.benchmarks.bare:application", *options]
    stack.callback(stack.enter_context(subprocess.Popen(command, cwd=ROOT)).terminate)
    for _ in range(300):
        try:
            socket.create_connection(("127.0.0.1", port)).close()
            break
        except OSError:
            time.sleep(0.1)
    return Browser(port)


def measure(bare, cases, rounds):
    """Every case has a short run in each round, so a busy moment falls on all alike.

    Gives the number of targets that were missed.
    """
    cases = {"Bare view": lambda: bare.get("/"), **cases}
    times = {name: [] for name in cases}
    for _ in range(1 + rounds):
        for name, case in cases.items():
            times[name] += [case() for _ in range(RUN)]
    # The first round warms up.
    medians = {name: statistics.median(taken[RUN:]) for name, taken in times.items()}
    misses = 0
    for name, median in medians.items():
        ratio = median / medians["Bare view"]
        target = TARGETS.get(name.removesuffix(", just changed").removesuffix(", unchanged"))
        is_missed = target is not None and ratio > target
        misses += is_missed
        print(f"{name:50} {median * 1000:7.1f} ms {ratio:6.1f}×" + f"  over {target}×" * is_missed)
    return misses


def page_cases(browser, name, page, sheet):
    def after_a_blow():
        browser.post(f"{sheet}actions", type="hit", damage=5)
        return browser.get(page)

    return {f"{name}, just changed": after_a_blow, f"{name}, unchanged": lambda: browser.get(page)}


def sheet_cases(browser, name, sheet):
    values = count(10)  # never the same twice, so its page is never one seen before
    return {
        **page_cases(browser, f"Sheet page, {name}", sheet, sheet),
        f"An edit, {name}": lambda: browser.post(f"{sheet}edit", dex_mod=next(values)),
        f"A blow, {name}": lambda: browser.post(f"{sheet}actions", type="hit", damage=5),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server, bare = stack.enter_context(Server(folder)), start_bare(stack)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(GAMBESON_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        stock = import_module("tests.benchmarks.stock").Stock()
        browser, usual = Browser(server.port, stock.session), stock.sheet()
        browser.get(usual.get_absolute_url())
        print(f"Idle server: {footprint(server)}")

        cases = sheet_cases(browser, "12 pieces", usual.get_absolute_url())
        for size in (6, 30):
            cases |= page_cases(browser, f"Roster of {size}", *stock.roster(size))
        misses = measure(bare, cases, options.rounds)

        print("\nTen times the size, with 100,000 more sheets on the server")
        stock.crowd(100_000)
        stock.lengthen_log(usual, 100_000)
        cases = sheet_cases(browser, "a log of 100,000", usual.get_absolute_url())
        cases |= sheet_cases(browser, "120 pieces", stock.sheet(120).get_absolute_url())
        cases |= page_cases(browser, "Roster of 300", *stock.roster(300))
        measure(bare, cases, options.rounds // 2)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
