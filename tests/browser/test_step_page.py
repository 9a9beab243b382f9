import re

import pytest
from playwright.sync_api import expect

from id3core.learn.rules import RULE_SETS
from tests.browser.steps import at_step, choose, go_to, opened, press, settled
from tests.browser.stored import refresh_once_stored


def shown_nodes(page):
    return page.locator(".stage .node:not(.unseen)")


def from_the_menu(page, item):
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("button", name=item).click()


def test_a_first_visit_is_ready_to_step_and_fits_the_screen(page):
    page.goto("/")
    expect(page.locator(".sentence")).to_contain_text("Press Next")
    expect(page.locator(".sentence")).to_contain_text("whether someone plays tennis")
    expect(page.get_by_role("img", name="An example tree")).to_be_in_viewport(ratio=1)
    expect(page.locator(".stage").get_by_role("button", name=re.compile("esson"))).to_have_count(0)
    press(page, "ArrowRight", 6)
    expect(page.locator(".sentence")).to_contain_text("Outlook has the highest gain")
    from_the_menu(page, "Show the pseudocode")
    for part in (".stage .canvas", ".sheet .gains", ".controls", "[aria-current=step]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("[aria-current=step]")).to_contain_text("split on the best")


@pytest.mark.parametrize(
    ("button", "path"),
    [("Try it on the Tree page", "/tree"), ("Build it yourself in Practice", "/practice")],
)
def test_the_last_step_leads_on_with_the_same_table(page, button, path):
    opened(page, "dataset=xor", step=22).get_by_role("button", name=button).click()
    page.wait_for_url(re.compile(rf"{path}\?dataset=xor"))


def test_the_logarithms_open_on_request_and_stay_open(page):
    terms = opened(page, step=3).locator(".sheet .terms")
    expect(terms).to_have_count(0)
    page.get_by_role("button", name="Show the full calculation").click()
    expect(terms).to_contain_text("−0.737")
    press(page, "ArrowRight", 7)  # past a decision and a node's rows, which have none
    expect(terms).to_contain_text("Mild")
    page.wait_for_url(re.compile("step=10"))
    page.reload()
    expect(terms).to_contain_text("Mild")
    page.get_by_role("button", name="Hide the full calculation").click()
    expect(terms).to_have_count(0)


def test_the_menu_moves_and_closes(page):
    opened(page)
    for item, step in (("Next node", 8), ("Last step", 30), ("First step", 1)):
        from_the_menu(page, item)
        at_step(page, step)
        expect(page.get_by_role("button", name=item)).to_be_hidden()
    page.get_by_role("button", name="More", exact=True).click()
    press(page, "Escape")
    expect(page.get_by_role("button", name="Glossary")).to_be_hidden()


def test_quick_presses_are_all_counted_and_leave_no_history(page):
    opened(page)
    history = page.evaluate("history.length")
    press(page, "ArrowRight", 20)
    at_step(page, 21)
    for key, times, step in (
        ("PageUp", 3, 18),
        ("PageDown", 1, 19),
        ("Home", 1, 1),
        ("ArrowDown", 2, 14),
    ):
        press(page, key, times)
        at_step(page, step)
    page.get_by_role("slider", name="Step").fill("9")
    page.wait_for_url(re.compile("step=9"))
    assert page.evaluate("history.length") == history
    from_the_menu(page, "Autoplay")
    at_step(page, 11)


def test_the_tree_grows_in_place_and_nodes_lead_to_their_step(page):
    opened(page, step=7)
    expect(shown_nodes(page)).to_have_count(4)
    expect(page.locator(".node.open")).to_have_count(3)
    root = page.locator(".node[data-id=n0] > polygon").first
    before = root.get_attribute("points"), page.locator(".canvas > svg").bounding_box()
    page.get_by_role("slider", name="Step").fill("29")
    expect(shown_nodes(page)).to_have_count(8)
    assert (root.get_attribute("points"), page.locator(".canvas > svg").bounding_box()) == before
    page.locator(".node", has_text="Wind").click()
    expect(page.locator(".sentence")).to_contain_text("Outlook = Rain has 5 rows")


def test_selecting_a_candidate_shows_its_working_and_picking_it_changes_the_tree(page):
    opened(page, step=7)
    page.get_by_role("button", name="Wind", exact=True).click()
    page.get_by_role("button", name="Show the rows").click()
    expect(page.locator(".details .sheet h3")).to_have_text("14 rows, grouped by Wind")
    expect(page.locator(".sheet .formula").last).to_contain_text("0.940 − 0.892 = 0.048")
    page.get_by_role("button", name="Return to the decision").click()
    expect(page.locator(".sentence")).to_contain_text("Outlook has the highest gain")
    expect(page.get_by_role("button", name="Beat ID3")).to_have_count(0)
    page.get_by_role("button", name="Wind", exact=True).click()
    page.get_by_role("button", name="Split on Wind instead").click()
    expect(page.get_by_role("button", name="Beat ID3 (1)")).to_be_visible()
    expect(page.locator(".sentence")).to_contain_text("whose gain is higher")
    expect(shown_nodes(page)).to_have_count(3)
    refresh_once_stored(page, "Wind")
    page.get_by_role("button", name="Let ID3 choose").click()
    expect(shown_nodes(page)).to_have_count(4)


def test_the_other_side_of_a_tie_is_offered_with_or_without_selecting_it(page):
    offer = opened(page, "dataset=iris", 7).get_by_role("button", name="Split on petal_width")
    expect(offer).to_be_visible()
    page.get_by_role("button", name="petal_width ≤ 0.8").click()
    expect(page.get_by_role("button", name="Return to the decision")).to_be_visible()
    offer.click()
    expect(page.locator(".node.current")).to_contain_text("petal_width")


def predicting(page):
    page.get_by_text("Predict first").click()
    page.wait_for_function("document.querySelector('.stage').connection.data.predict")
    settled(page)
    return page


def test_predict_first_asks_for_a_guess_before_any_gain_is_shown(page):
    predicting(opened(page, step=2))
    press(page, "ArrowRight")
    expect(page.locator(".sentence")).to_contain_text("which attribute")
    page.get_by_role("button", name="Guess Wind").click()
    assert not re.search(r"0\.(247|029|152|048)", page.locator(".stage").text_content())
    press(page, "ArrowRight")
    expect(page.locator(".sentence")).to_contain_text("What is the gain of Outlook?")
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".sentence")).to_contain_text("0.247")
    press(page, "ArrowRight", 7)
    expect(page.locator(".sentence")).to_contain_text("Your guess, Wind, scored 0.048")


def test_a_hidden_decision_stays_hidden_through_a_reload(page):
    predicting(opened(page, step=14))
    press(page, "ArrowRight")
    page.wait_for_url(re.compile("step=15"))
    page.add_init_script(
        "new MutationObserver(() => window.told ||= /this is a leaf/.test(document.querySelector("
        "'.sentence')?.textContent)).observe(document, { subtree: true, childList: true })"
    )
    page.reload()
    page.wait_for_function("document.querySelector('.stage')?.connection.data?.predict")
    expect(page.locator(".sentence")).to_contain_text("a leaf or a split?")
    assert not page.evaluate("window.told")
    assert "leaf" not in page.locator(".tree .spoken").text_content()
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".sentence")).to_contain_text("this is a leaf: No")


@pytest.mark.parametrize(("dataset", "first"), [("play_tennis", 1), ("tic_tac_toe", 500)])
def test_thirty_steps_send_at_most_six_messages(page, dataset, first):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    opened(page, f"dataset={dataset}", first)
    sent.clear()
    for step in range(first + 1, first + 30):
        press(page, "ArrowRight")
        at_step(page, step)
        page.wait_for_timeout(80)  # longer than a burst of keys, which would ask only once
    assert len(sent) <= 6


def test_stepping_goes_on_through_a_dropped_connection(page):
    sockets, cut = [], []

    def relay(socket):
        sockets.append(socket)
        socket.close() if cut else socket.connect_to_server()

    page.route_web_socket(re.compile("_stcore/stream"), relay)
    opened(page, "dataset=penguins")
    cut.append(True)
    page.route("**/_stcore/health", lambda route: route.abort())
    sockets[0].close()
    expect(page.get_by_text("Connecting")).to_be_visible()
    page.wait_for_timeout(4_000)  # for Streamlit's dialog, which must not take the keys
    press(page, "ArrowRight", 99)
    page.get_by_role("button", name="Next", exact=True).click()
    at_step(page, 101)
    cut.clear()
    page.unroute("**/_stcore/health")
    expect(page.get_by_text("Connecting")).to_have_count(0, timeout=70_000)
    go_to(page, "Tree")
    go_to(page, "Step")
    at_step(page, 101)


def test_keys_step_after_a_choice_and_settings_stays_open(page):
    choose(opened(page), "Dataset", "XOR")
    expect(page.locator(".stage")).to_be_focused()
    press(page, "ArrowRight")  # perhaps before the new tree has come
    expect(page.locator(".count")).to_have_text("Step 2 of 22")
    press(page, "ArrowDown")
    at_step(page, 6)
    press(page, "Shift+P")
    expect(page.locator(".stage.presenting")).to_be_visible()
    press(page, "Escape")
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("One-hot encode the attributes").click()
    page.wait_for_url(re.compile("one_hot"))
    expect(page.get_by_role("button", name="Reset the settings")).to_be_visible()


def test_a_term_shows_its_meaning(page):
    opened(page, step=2).locator(".sentence dfn", has_text="entropy").hover()
    expect(page.locator(".meaning")).to_contain_text("How mixed the classes are")
    from_the_menu(page, "Glossary")
    expect(page.get_by_role("dialog")).to_contain_text("remainder")


def test_a_rectangle_of_the_scatter_is_linked_to_its_node(page):
    opened(page, "dataset=iris", step=7)
    setosa = page.locator(".sheet [data-node=n1]")
    setosa.hover()
    expect(page.locator(".node[data-linked]")).to_contain_text("50 setosa")
    setosa.click()
    expect(page.locator(".sentence")).to_contain_text("petal_length ≤ 2.45 has 50 rows")


def test_other_rules_keep_the_place_and_a_page_switch_loses_nothing(page):
    opened(page, "dataset=restaurant", step=13)
    choose(page, "Rule set", RULE_SETS["r"].choice)
    page.wait_for_url(re.compile("rules=r"))
    press(page, "PageDown")  # the drop-down still has the focus
    at_step(page, 14)
    from_the_menu(page, "Show the pseudocode")
    expect(page.locator(".pseudocode")).to_contain_text("first row's class")
    go_to(page, "Tree")
    go_to(page, "Step")
    at_step(page, 14)
    assert "dataset=restaurant&rules=r&step=14" in page.url


def test_a_choice_still_applies_after_several_page_switches(page):
    choose(opened(page), "Rule set", RULE_SETS["weka"].choice)
    page.wait_for_url(re.compile("rules=weka"))
    for title in ("Tree", "Practice"):
        go_to(page, title)
    choose(page, "Rule set", RULE_SETS["textbook"].choice)
    page.wait_for_url(re.compile("rules=textbook"))


def test_the_matlab_rules_offer_an_encoding(page):
    page.goto("/step?dataset=contact_lenses&rules=matlab")
    page.get_by_role("button", name="Encode the table").click()
    expect(page.locator(".sentence")).to_contain_text("9 not none and 15 none")
    choose(page, "Rule set", RULE_SETS["textbook"].choice)
    expect(page.locator(".sentence")).to_contain_text("15 none, 5 soft and 4 hard")


def test_the_keys_step_after_other_rules_are_chosen_at_the_matlab_warning(page):
    page.goto("/step?dataset=play_tennis&rules=matlab")
    expect(page.get_by_role("button", name="Encode the table")).to_be_visible()
    choose(page, "Rule set", RULE_SETS["textbook"].choice)
    at_step(page, 1)
    press(page, "ArrowRight")
    at_step(page, 2)


def test_a_big_tree_can_be_stepped_anywhere(page):
    opened(page, "dataset=tic_tac_toe", step=900)
    expect(page.locator(".node.current")).to_be_in_viewport()
    press(page, "End")
    expect(page.locator(".sentence")).to_contain_text("958 of its 958")


def test_a_broad_pruned_tree_can_be_read_whole(page):
    opened(page, "dataset=voting&prune=chi_square")
    controls = page.locator(".controls").bounding_box()
    press(page, "End")
    expect(shown_nodes(page)).to_have_count(33)
    for node in shown_nodes(page).all():
        expect(node).to_be_in_viewport(ratio=0.99)
    # The type is set at 14px, and the controls stay where the student's pointer is.
    assert page.evaluate("document.querySelector('.stage .graph').getScreenCTM().a") * 14 > 10
    assert page.locator(".controls").bounding_box() == pytest.approx(controls, abs=1)
    page.get_by_text("The tree as rules").scroll_into_view_if_needed()
    expect(page.get_by_text("The tree as rules")).to_be_in_viewport()


def test_end_then_up_waits_for_the_last_step(page):
    opened(page, "dataset=tic_tac_toe")
    press(page, "End")
    press(page, "ArrowUp")
    expect(page.locator(".count")).to_have_text(re.compile("Step 1,41[78] of 1,419"))


def test_a_clicker_sees_the_winning_gain_and_all_its_working(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    opened(page, "dataset=voting", 18)
    press(page, "p")
    expect(page.locator(".sheet .formula").last).to_be_in_viewport(ratio=0.95)
    press(page, "PageDown")
    expect(page.locator(".sheet .gains .winner")).to_be_in_viewport(ratio=0.95)


def test_a_new_branch_that_is_out_of_sight_is_named_and_can_be_reached(page):
    opened(page, "dataset=voting", 18)
    press(page, "ArrowRight")
    sign = page.locator(".signposts p", has_text="← yes")
    expect(sign).to_contain_text("163 republican")
    sign.click()
    expect(page.locator(".node .cover", has_text="163 republican")).to_be_in_viewport(ratio=0.95)


def test_a_step_looks_the_same_however_it_was_reached(page):
    def panels():
        rows = page.locator(".stage .aside .gains tbody tr")
        looks = rows.evaluate_all("(rows) => rows.map((row) => [...row.classList].sort())")
        return page.locator(
            ".stage :is(.sheet, [data-panel]:not(:has(.sheet)))"
        ).all_text_contents(), looks

    opened(page, "dataset=penguins", 13)
    direct = panels()
    press(page, "Home")
    for _ in range(12):
        press(page, "ArrowRight")
    at_step(page, 13)
    assert panels() == direct


@pytest.mark.parametrize("query", ["dataset=nope", "dataset=xor&rules=nope", "dataset=xor&step=x"])
def test_a_bad_address_says_so_and_still_opens(page, query):
    page.goto(f"/step?{query}")
    expect(page.get_by_test_id("stAlert")).to_be_visible()
    at_step(page, 1)


def test_a_phone_can_step_without_scrolling_sideways(new_page):
    page = opened(new_page(viewport={"width": 390, "height": 760}, has_touch=True), step=6)
    page.get_by_role("button", name="Next", exact=True).tap()
    at_step(page, 7)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_presenting_fills_the_screen_in_large_type(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    opened(page, step=7)
    press(page, "p")
    assert page.locator(".stage").bounding_box() == {"x": 0, "y": 0, "width": 1024, "height": 768}
    assert (
        page.locator(".gains").evaluate("table => parseFloat(getComputedStyle(table).fontSize)")
        > 19
    )


def test_the_step_that_is_made_ready_is_not_seen_until_its_turn(page):
    opened(page, step=3)
    temperature = page.locator(".formula", has_text="0.940 − 0.911")
    expect(temperature).to_have_count(1)
    expect(temperature).to_be_hidden()
    assert "0.911" not in page.locator(".stage").inner_text()
    assert "0.911" not in page.locator(".stage").aria_snapshot()
    ready = temperature.element_handle()
    press(page, "ArrowRight")
    assert ready.is_visible()
    press(page, "ArrowLeft")
    expect(page.locator(".sheet .formula").last).to_contain_text("0.940 − 0.694")
    expect(page.locator(".spare .formula", has_text="0.911")).to_have_count(0)  # step 2 is next
