import pytest
from playwright.sync_api import expect

from tests.browser.checks import console_errors
from tests.browser.following import (
    expect_hp,
    lose_hp,
    open_example,
    start_campaign,
    wait_until_following,
)


@pytest.fixture
def table(device):
    """A GM on the roster, and a player on their sheet."""
    gm = start_campaign(device())
    player = device(width=390, url=gm.locator("#invite-url").input_value())
    player.get_by_label("Start from the example").check()
    player.get_by_role("button", name="Join the campaign").click()
    return gm, wait_until_following(player)


def expect_turned_away(page):
    expect(page.get_by_role("heading", name="Nothing here for you")).to_be_visible()


def test_the_roster_and_a_players_sheet_follow_each_other(table):
    gm, player = table
    errors = console_errors(gm), console_errors(player)

    lose_hp(player, 5)
    expect(gm.locator(".roster .life b")).to_have_text("66")
    gm.get_by_label("Damage to").fill("3")
    gm.locator(".roster").get_by_role("button", name="Heal").click()

    expect_hp(player, 69)
    assert errors == ([], [])


def test_a_removed_player_loses_the_roster_while_their_sheet_keeps_following(table):
    gm, player = table
    roster, twin = player.context.new_page(), player.context.new_page()
    roster.goto(gm.url)
    twin.goto(player.url)
    wait_until_following(roster)

    gm.goto(f"{gm.url}people/")
    gm.get_by_role("button", name="Remove").click()

    expect_turned_away(roster)
    lose_hp(twin, 5)
    expect_hp(player, 66)


def test_a_player_who_leaves_lands_on_the_home_page(table, server):
    gm, player = table
    player.goto(f"{gm.url}people/")
    wait_until_following(player)

    def answer_late(route):
        answer = route.fetch(max_redirects=0)
        expect(gm.locator(".roster tbody tr")).to_have_count(0)
        route.fulfill(response=answer)

    expect(gm.locator(".roster tbody tr")).to_have_count(1)
    player.route("**/leave", answer_late)
    player.get_by_text("Leave this campaign").click()
    player.get_by_role("button", name="Leave the campaign").click()

    expect(player).to_have_url(f"{server.url}/")


def test_a_shared_page_follows_until_its_link_is_revoked(device):
    owner = open_example(device())
    owner.get_by_role("button", name="Share").click()
    owner.get_by_role("button", name="Make a view link").click()
    viewer = device(url=owner.get_by_label("View link", exact=True).input_value())
    owner.get_by_role("button", name="Close").click()

    lose_hp(owner, 5)
    expect_hp(viewer, 66)
    owner.get_by_role("button", name="Share").click()
    owner.get_by_role("button", name="Revoke").click()

    expect_turned_away(viewer)
