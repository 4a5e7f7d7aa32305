from playwright.sync_api import expect

from tests.support.browser.checks import assert_well_made
from tests.support.browser.fighting import add_creatures, begin_fight
from tests.support.browser.following import start_campaign
from tests.support.browser.playing import new_sheet, newest_entry, press


def test_a_gm_sums_up_an_evening_and_finds_it_again(device):
    gm = start_campaign(device())
    add_creatures(gm, "Grave hound", 2)
    begin_fight(gm)
    for turn in ("1: Grave hound 2", "2: Grave hound 1", "2: Grave hound 2"):
        gm.keyboard.press("n")
        expect(newest_entry(gm)).to_contain_text(f"Round {turn}")
    gm.get_by_text("2 turns of the fight").click()
    gm.get_by_label("Damage to Grave hound 1").fill("500")
    gm.keyboard.press("Enter")
    expect(gm.locator(".fold li:visible")).to_have_count(3)
    press(gm, "End the fight")
    press(gm, "End it")
    expect(newest_entry(gm)).to_contain_text("Grave hound 1: Dropped.")

    press(gm, "Write a note")
    gm.get_by_label("A recap").fill("Last week\nThe hounds came from the lighthouse.")
    gm.get_by_label("GMs only").check()
    press(gm, "Add the note")
    expect(newest_entry(gm)).to_contain_text("GMs only")

    gm.get_by_role("link", name="Search the log").click()
    gm.get_by_label("Words or a name").press_sequentially("lighth")
    expect(gm.locator("#found h2")).to_have_text(["Note: Last week"])
    gm.get_by_label("Words or a name").fill("")
    gm.get_by_label("Kind").select_option("blow")
    expect(gm.locator("#found h2")).to_contain_text(["Grave hound 1: Hit for"])
    gm.set_viewport_size({"width": 320, "height": 700})
    assert_well_made(gm)
    gm.locator("#found h2 a").click()
    expect(newest_entry(gm)).to_contain_text("Hit for")
    gm.go_back()
    expect(gm.get_by_label("Kind")).to_have_value("blow")
    expect(gm.locator("#found h2")).to_have_count(1)


def test_a_new_entry_moves_none_of_the_others_and_only_the_oldest_goes(device):
    page = new_sheet(device())

    def lose(amount):
        page.get_by_label("HP to lose or heal").fill(str(amount))
        press(page, "Lose")
        expect(newest_entry(page)).to_contain_text(f"Lost {amount} HP")

    page.get_by_label("Maximum HP").fill("99")
    for amount in range(1, 6):
        lose(amount)
    oldest = page.locator("#log .entries > li").last.get_attribute("id")
    page.evaluate("""() => {
        window.removed = [];
        const note = (change) => removed.push(...[...change.removedNodes].map((node) => node.id));
        const observer = new MutationObserver((changes) => changes.forEach(note));
        observer.observe(document.querySelector("#log .entries"), { childList: true });
    }""")
    lose(6)
    assert page.evaluate("removed.filter(Boolean)") == [oldest]
