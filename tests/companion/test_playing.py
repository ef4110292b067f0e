"""A GM at a desk and a player on a phone, side by side."""

import pytest
from playwright.sync_api import expect

from tests.companion.tabs import PHONE, last_entry, sample_campaign

pytestmark = pytest.mark.browser

DAYS = {
    "uptime": ("mara", "Travel as Scout", ["travel", "camp", "watch"]),
    "sojourner": ("anouk", "Forage", ["first", "second", "third"]),
    "quarters": ("pim", "Call to travel fast", ["morning", "afternoon", "evening", "night"]),
    "shifts": (
        "brann",
        "Keep watch in every",
        [f"{x} shift {n}" for x in ("day", "night") for n in "123"],
    ),
    "raft": ("huck", "Paddle", ["day", "night"]),
}
IS_BEFORE_THE_FOCUS = """it =>
    document.activeElement.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING"""


def tap_and_wait(tab, gm, button):
    seq = gm.get("snapshot")["seq"]
    button.click()
    expect(tab.entry(seq + 1)).to_be_attached()


def settle_decisions(gm, gm_tab, player_tab, character):
    """Each is answered on the page of whoever it is for."""
    while decisions := gm.get("snapshot")["decisions"]:
        decision = decisions[0]
        is_players = decision["owner"] != "gm" and decision.get("character") == character
        card = (player_tab if is_players else gm_tab).page.locator(f'[data-key="{decision["id"]}"]')
        tap_and_wait(gm_tab, gm, card.locator(".primary"))


def assert_shows_the_journal(tab, client):
    """The entries that this reader may see, with every die of every roll, and no other."""
    entries = [item["entry"] for item in client.items("journal")][::-1]
    expect(tab.panel("Journal").locator(".entry")).to_have_count(len(entries))
    faces = [str(die["face"]) for it in entries for roll in it["rolls"] for die in roll["dice"]]
    assert tab.panel("Journal").locator(".die").all_text_contents() == faces


def test_a_die_shows_what_it_counts_as(server, sit):
    gm = sample_campaign(server.admin, "fates_edge")
    entered = [{"rule": "core.roll", "faces": [7, 2, 1, 4]}]
    gm.post("rolls", {"formula": "2d10>=6+1dF+1d6", "entered": entered})
    dice = sit(gm).panel("Journal").locator(".die")
    expect(dice).to_have_text(["7", "2", "1", "4"])
    assert [die.get_attribute("data-worth") for die in dice.all()] == ["1", "0", "−1", None]


@pytest.mark.parametrize("ruleset", DAYS)
def test_a_day_on_the_road(server, sit, ruleset):
    character, order, phases = DAYS[ruleset]
    gm = sample_campaign(server.admin, ruleset)
    player = gm.new_player(character)
    desk, phone = sit(gm), sit(player, PHONE)

    tap_and_wait(desk, gm, desk.button("Start day 1"))
    settle_decisions(gm, desk, phone, character)
    expect(phone.moment).to_contain_text(f"Day 1, {phases[0]}")
    phone.tap("What will")
    phone.assert_fits()
    tap_and_wait(desk, gm, phone.button(order))
    assert last_entry(gm)["author"]["name"] == character
    expect(desk.card(character.title()).get_by_role("listitem")).to_have_count(1)

    for phase in phases:
        expect(phone.moment).to_contain_text(f"Day 1, {phase}")
        tap_and_wait(desk, gm, desk.button(f"Resolve day 1, {phase}"))
        settle_decisions(gm, desk, phone, character)
    expect(phone.moment).to_have_text("Day 2, dawn")
    expect(phone.button("Start day")).to_have_count(0)

    assert_shows_the_journal(desk, gm)
    assert_shows_the_journal(phone, player)
    for view in ("World", "Journal", "Play"):
        phone.tap(view)
        phone.assert_fits()


def test_a_downtime_with_a_budget_of_days(server, sit):
    gm = sample_campaign(server.admin, "fates_edge")
    gm.patch("downtimes/winter", {"require_approval": True})
    player = gm.new_player("kestrel")
    desk, phone = sit(gm), sit(player, PHONE)

    phone.tap("What will Kestrel do?")
    phone.dialog.get_by_role("searchbox").fill("craft 4")
    phone.tap("Gain Craft 4")
    phone.submit("Go ahead")
    phone.tap("Withdraw the request")
    expect(desk.page.get_by_role("group", name="Decision")).to_have_count(0)
    phone.tap("What will Kestrel do?")
    phone.dialog.get_by_role("searchbox").fill("craft 4")
    phone.tap("Gain Craft 4")
    phone.submit("Go ahead")
    expect(phone.page.get_by_role("group", name="Decision")).to_contain_text("For the GM to decide")
    desk.page.get_by_role("group", name="Decision").locator(".primary").click()
    # A skill's fourth level takes 4 days and 8 of Kestrel's 12 XP.
    expect(phone.card("Kestrel")).to_contain_text("Days spent4 / 14XP to spend4")
    phone.tap("Kestrel")
    expect(phone.dialog).to_contain_text("Craft4")
    phone.tap("Close")

    desk.tap("End the downtime")
    expect(desk.dialog).to_contain_text("Kestrel has not paid the upkeep of")
    desk.submit("End it anyway")
    settle_decisions(gm, desk, phone, "kestrel")
    expect(phone.moment).to_have_text("Day 15")
    expect(phone.panel("Timers")).to_contain_text("3 of 6")
    assert_shows_the_journal(phone, player)


def test_a_downtime_whose_days_the_gm_ends(server, sit):
    gm = server.admin.new_campaign(seed="table")
    player = gm.new_player("mara")
    desk, phone = sit(gm), sit(player, PHONE)
    desk.tap("Start a journey or a downtime", "Sojourner: downtime")
    desk.fill({"Name": "Market week", "Days": "2"})
    desk.submit("Start")

    phone.tap("What will Mara do?", "Idle")
    phone.submit("Go ahead")
    expect(desk.card("Mara")).to_contain_text("Activities left today2 / 3")
    tap_and_wait(desk, gm, desk.button("End day 1"))
    settle_decisions(gm, desk, phone, "mara")
    expect(phone.moment).to_have_text("Day 2 of 2")
    expect(phone.card("Mara")).to_contain_text("Activities left today3 / 3")


def test_an_open_list_of_moves_follows_the_game_and_orders_can_be_withdrawn(caravan, sit):
    phone = sit(caravan.new_player("mara"), PHONE)
    phone.tap("What will Mara do?")
    expect(phone.button("Travel as Scout")).to_be_visible()
    caravan.post("expeditions/caravan/days/1/phases/travel/resolve")
    wait_for_odds(phone.button("See to Cooking"))
    phone.submit("See to Cooking")
    expect(phone.panel("Now")).to_contain_text("cooking")
    phone.tap("What will Mara do?")
    phone.submit("Withdraw all orders")
    assert caravan.get("expeditions/caravan")["orders"] == []


def wait_for_odds(button):
    """They come in order, so the rows above it have then stopped growing."""
    button.scroll_into_view_if_needed()
    expect(button).to_contain_text("%")


def test_a_press_on_a_move_counts_though_its_odds_are_renewed_meanwhile(caravan, sit):
    phone = sit(caravan.new_player("mara"), PHONE)
    phone.tap("What will Mara do?")
    wait_for_odds(scout := phone.button("Travel as Scout"))
    odds = scout.inner_text()
    scout.get_by_text("%").first.hover(force=True)
    phone.page.mouse.down()
    caravan.patch("characters/mara", {"sheets": {"uptime": {"forma": 4}}})
    expect(scout).not_to_have_text(odds, use_inner_text=True)
    phone.page.mouse.up()
    expect(phone.page.get_by_role("dialog")).to_have_count(0, timeout=15_000)
    assert len(caravan.get("expeditions/caravan")["orders"]) == 1


def test_a_player_answers_their_own_decision_with_its_odds_beside_it(caravan, sit):
    caravan.patch("expeditions/caravan", {"members": ["mara"]})
    caravan.play(next(it for it in caravan.items("available") if "Rockslide" in it["title"]))
    phone, onlooker = sit(caravan.new_player("mara"), PHONE), sit(caravan.new_player(), PHONE)
    mine, theirs = (tab.page.get_by_role("group", name="Decision") for tab in (phone, onlooker))
    expect(theirs).to_contain_text("For Mara to decide")
    expect(theirs.get_by_role("button")).to_have_count(0)
    # Of the 1,296 throws of 4d6, 310 come to 11 or less.
    expect(mine).to_contain_text("4d6 against 12Failure 24%")
    phone.tap("Get clear")
    expect(onlooker.panel("Just now")).to_contain_text("Mara, Rockslide, to notice")
    expect(onlooker.panel("Now")).not_to_contain_text("What does Mara do?")


def test_a_day_and_a_decision_by_keyboard_alone(server, sit):
    gm = sample_campaign(server.admin, "raft")
    desk = sit(gm)
    keys = desk.page.keyboard

    def reach(name):
        target = desk.button(name)
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("it => it === document.activeElement"):
                return keys.press("Enter")
            # Past either end of the page, Firefox takes the focus to its own toolbar.
            keys.press("Shift+Tab" if target.evaluate(IS_BEFORE_THE_FOCUS) else "Tab")
        raise AssertionError(f"Tab does not reach {name}")

    reach("Start day 1")
    expect(desk.button("Resolve day 1, day")).to_be_focused()
    reach("Give orders")
    keys.press("Escape")
    expect(desk.button("Give orders")).to_be_focused()
    keys.press("Enter")
    reach("Paddle")
    expect(desk.card("Huck").get_by_role("button", name="Choose a move")).to_be_focused()

    reach("Real dice")
    expect(desk.field("River")).to_be_focused()
    keys.type("6")
    expect(desk.button("Go ahead")).to_be_enabled()
    keys.press("Enter")
    expect(desk.page.get_by_role("dialog")).to_have_count(0)
    reach("Run them")
    reach("Resolve day 1, night")
    expect(desk.moment).to_have_text("Day 2, dawn")
    assert gm.get("expeditions/raft")["state"]["raft"]["miles"] >= 3
