"""What goes wrong at the table: a slip of the thumb, an old link, a poor signal."""

# ruff: noqa: F811 (the browser fixtures are imported)
from browser import PHONE, browser, page, served, watched_page  # noqa: F401
from playwright.sync_api import expect
from resolver.bench import enter, make_bench, press, shown_steps

READY = '.resolver[aria-busy="false"]'


def field(page, label):
    return page.locator(".resolver-form").get_by_label(label, exact=True)


def changed(page):
    return page.locator(".resolver-changed > label").all_text_contents()


def test_the_form_and_the_address_agree_after_back_and_a_reload(shipped, page):
    address = shipped.publish("margin")
    with served(shipped.site) as top:
        page.goto(f"{top}{address}?target=foe-orc")
        page.evaluate("location.hash = '_roll'")
        field(page, "Target").select_option(label="Ogre")
        page.go_back()
        page.wait_for_url(f"{top}{address}?target=foe-ogre")
        page.reload()
        assert field(page, "Target").input_value() == "foe-ogre"


def test_a_number_changed_by_hand_is_marked_and_never_outlives_its_owner(shipped, page):
    shipped.open(page, "margin", "attacker=party-fighter")
    press(page, "Raise Attack bonus")
    assert changed(page) == ["Attack bonus"]
    press(page, "Lower Attack bonus")
    assert changed(page) == []
    press(page, "Raise Attack bonus")
    press(page, "Lower Crits on")
    field(page, "Weapon").select_option(label="Longbow")
    assert (field(page, "Attack bonus").input_value(), changed(page)) == ("+6", ["Crits on"])
    field(page, "Attacker").select_option(label="Odo")
    assert (field(page, "Crits on").input_value(), changed(page)) == ("20", [])


def test_what_a_link_or_a_typist_gets_wrong_is_said(shipped, page):
    wrong = ["attacker=party-bob", "ac=99", "variant=gone", "target_tags=wet"]
    shipped.open(page, "checklist", "&".join([*wrong, "bonus=4"]))
    notices = page.locator(".resolver-notices p").all_inner_texts()
    assert [sum(each in notice for notice in notices) for each in wrong] == [1] * len(notices)
    assert page.url.endswith("checklist.html?bonus=4")
    field(page, "Attack bonus").fill("50")
    page.keyboard.press("Enter")
    assert page.inner_text(".resolver-notices") == "Attack bonus must be from −5 to +20."
    assert field(page, "Attack bonus").input_value() == "+20"


def test_rules_that_fail_to_load_can_be_tried_again(shipped, browser):
    address = shipped.publish("margin")
    with served(shipped.site) as top, browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        # First there is no signal, and then a hotel's page answers in place of the data.
        answers = [lambda route: route.abort(), lambda route: route.fulfill(body="")]
        page.route("**/rules-*", lambda route: answers.pop(0)(route), times=2)
        page.goto(f"{top}{address}?variant=cleave&target=foe-orc")
        for _ in range(2):
            page.wait_for_selector(READY)
            assert "could not be loaded" in page.inner_text(".resolver-notices")
            assert page.locator(".resolver button:enabled:visible").all_inner_texts() == ["Try again"]
            press(page, "Try again")
        expect(field(page, "Target")).to_have_value("foe-orc")
        press(page, "Roll the attack")
        assert shown_steps(page) and not page.inner_text(".resolver-notices")


def test_a_double_tap_answers_one_die(shipped, browser):
    with watched_page(browser, has_touch=True, reduced_motion="reduce") as page:
        shipped.open(page, "wounds")
        press(page, "Enter my dice")
        box = page.get_by_role("button", name="3", exact=True).bounding_box()
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
        for wait, count in [(150, 0), (400, 0), (0, 2)]:
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.clock.run_for(wait)
            assert len(shown_steps(page)) == count


def test_a_negative_number_needs_no_minus_key(tmp_path, page):
    system = """
        inputs: {luck: {default: +3, range: -50 to +50}}
        rules:
          attack:
            - roll: swing = d100 - 60
            - when: {swing < 0: [{mark: crit}, {damage: 100 + swing + luck}]}
    """
    make_bench(tmp_path, {"systems/low.yaml": system}).open(page, "low")
    field(page, "Luck").click()
    page.locator(".resolver-sign").click()
    page.keyboard.type("25")
    press(page, "I rolled a crit")
    page.keyboard.type("12")
    page.locator(".resolver-entry .resolver-sign").click()
    page.keyboard.press("Enter")
    assert page.inner_text(".resolver-figure b") == "63"


def test_a_new_target_owes_nothing_to_the_last(tmp_path, page):
    system = """
        inputs: {ac: {label: AC, default: 5, range: 0 to 20}}
        values: {lead: 30 - ac - attack_number}
        turn: {attacks: 2}
        rules:
          attack:
            - roll: natural = d6
            - damage: lead
            - when: {natural is 6: [{set: ac = ac - 2}, {do: attack}], natural is 5: {damage: ac}}
    """
    make_bench(tmp_path, {"systems/pair.yaml": system}).open(page, "pair")
    press(page, "Enter my dice")
    enter(page, 1, 6)
    page.locator(".resolver-offer").get_by_label("AC", exact=True).fill("10")
    enter(page, 5)
    assert page.inner_text(".resolver-figure") == "75 damage (24 + 23 + 28)"


def test_rolls_that_end_alike_share_a_key(tmp_path, page):
    system = """
        rules:
          attack:
            - roll: natural = d100!
            - when: {natural > 90: [{mark: crit}, {damage: 9}], natural > 40: [{mark: crit}, {damage: 4}]}
    """
    make_bench(tmp_path, {"systems/bands.yaml": system}).open(page, "bands")
    press(page, "I rolled a crit")
    assert page.locator(".resolver-keys button").all_inner_texts() == ["41–90", "91+"]
    press(page, "41–90")
    assert [step["detail"] for step in shown_steps(page)] == [
        "1d100 (exploding) rolls any of 41 to 90",
        "",
        "4",
    ]


def test_a_target_whom_an_effect_downs_is_called_dropped(tmp_path, page):
    system = """
        rules:
          attack:
            - roll: natural = d4
            - damage: 1
            - when:
                natural is 4: [{mark: crit}, {effect: {down: yes}}]
                natural is 3: [{effect: {who: attacker, down: yes}}, {do: attack}]
    """
    make_bench(tmp_path, {"systems/felling.yaml": system}).open(page, "felling")
    press(page, "Enter my dice")
    enter(page, 4)
    assert page.text_content(".resolver-verdict") == "1 damage Crit Drops the target"
    press(page, "Undo")
    enter(page, 3, 4)
    attacks = page.locator(".resolver-attacks p").all_text_contents()
    assert ["Drops the target" in each for each in attacks] == [False, True]
