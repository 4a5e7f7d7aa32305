"""Time a blow on one screen until its number is drawn on another.

Run it as `python -m tests.benchmarks.live`.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import pairwise

from playwright.sync_api import sync_playwright

from config.network import allow_many_open_pages
from tests.benchmarks.footprint import footprint
from tests.browser.following import expect_hp, open_example, wait_until_following
from tests.browser.installed import HOW_TO_GET_ONE, LAUNCH_FLAGS, find_browser
from tests.listening import Guest
from tests.server import Server

TARGET = 150  # ms at p95
WARM_UP = 5
HP = 5000
STAGES = ("saved and heard", "fetched", "morphed", "drawn")
# Both pages read this machine's clock, so the script's own delays aren't counted.
DEAL = """() => {
    const form = document.getElementById("blow-form");
    form.elements.damage.value = "3";
    form.elements.ignore_armor.checked = true;
    const dealt = Date.now();
    form.requestSubmit();
    return dealt;
}"""
WATCH = """() => {
    const hp = () => document.getElementById("hp").textContent;
    const before = hp();
    performance.clearResourceTimings();
    window.drawn = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (hp() === before) return;
            observer.disconnect();
            const morphed = Date.now();
            requestAnimationFrame(() => setTimeout(() => {
                const { startTime, responseEnd } = performance.getEntriesByType("resource").at(-1);
                const [drawn, origin] = [Date.now(), Date.now() - performance.now()];
                resolve([origin + startTime, origin + responseEnd, morphed, drawn]);
            }));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""


def two_screens(browser, server):
    dealer = browser.new_context().new_page()
    dealer.goto(server.url)
    open_example(dealer)
    for label in ("Maximum HP", "Current HP"):
        dealer.get_by_label(label).fill(str(HP))
    expect_hp(dealer, HP)
    # Another visitor, so the server renders the page afresh for them.
    dealer.get_by_role("button", name="Share").click()
    dealer.get_by_role("button", name="Make an edit link").click()
    watcher = browser.new_context().new_page()
    watcher.goto(dealer.get_by_label("Edit link", exact=True).input_value())
    dealer.get_by_role("button", name="Close").click()
    return dealer, wait_until_following(watcher)


def time_a_blow(dealer, watcher):
    watcher.evaluate(WATCH)
    dealt = dealer.evaluate(DEAL)
    moments = [dealt, *watcher.evaluate("window.drawn")]
    time.sleep(0.3)
    return [later - earlier for earlier, later in pairwise(moments)]


def report(blows):
    """Gives the p95 of the whole."""
    columns = {
        **dict(zip(STAGES, zip(*blows, strict=True), strict=True)),
        "in all": list(map(sum, blows)),
    }
    for name, times in columns.items():
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name:16} median {statistics.median(times):4.0f} ms, p95 {p95:4.0f} ms")
    return p95


def open_listeners(stack, server, count):
    allow_many_open_pages()
    guest = Guest(server)
    for _ in range(count):
        page = guest.request("POST", "/sheets/new", ruleset="defense", example="true")
        sheet = page.headers["Location"].split("/")[2]
        guest.request("GET", f"/sheets/{sheet}/")
        stack.enter_context(closing(guest.listen(f"sheet:{sheet}")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blows", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--listeners", type=int, default=0, help="open pages, a sheet each")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(folder, f"--workers={options.workers}"))
        open_listeners(stack, server, options.listeners)
        chromium = stack.enter_context(sync_playwright()).chromium
        path = find_browser() or parser.error(HOW_TO_GET_ONE)
        browser = chromium.launch(executable_path=path, args=LAUNCH_FLAGS)
        screens = two_screens(browser, server)
        p95 = report([time_a_blow(*screens) for _ in range(WARM_UP + options.blows)][WARM_UP:])
        if options.workers == 1:
            print(f"server: {footprint(server)}")
        if hasattr(os, "getloadavg"):
            print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print("The target is met." if p95 < TARGET else "The target is missed.")
    return 0 if p95 < TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
