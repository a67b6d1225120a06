"""A reader's edits outlast other tabs, Reset, and an author's changes. Python is never started."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.site.auditing import serious_violations
from tests.site.live_driving import EXERCISES, NO_OTHER_FIGURES, Cell
from tools.paths import ROOT, SITE

ANSWER = "#fair-race .attempt .live"
RELEASED = {
    f"{path.parent.relative_to(ROOT).as_posix()}/{name.partition('.')[0]}.html": cells
    for path in sorted(ROOT.glob("[lp]*/*/_cells-0.2.json"))
    for name, cells in json.loads(path.read_text("utf-8")).items()
}
# This stores edits by their places, as version 0.2 did.
STORE = """
const page = location.pathname.replace(/(index)?(\\.html)?$/, "");
if (!localStorage.length) for (const [place, edit] of Object.entries(%s)) {
    localStorage[`basisnet-cell ${page}#${place}`] = JSON.stringify(edit);
}"""
# Edits are in view without the editor.
NO_EDITORS = """HTMLHeadElement.prototype.append = function (script) {
    if (!/editor/.test(script.src)) this.appendChild(script);
};"""
CELLS = """cells => cells.map((cell) => ({
    code: cell.querySelector("code.sourceCode").textContent,
    section: cell.closest("section[id]")?.id ?? "",
    kind: cell.querySelector("[data-do=check]") ? "answer" : "code",
    is_rewritten: cell.querySelector(".live-note").textContent.includes("rewritten"),
}))"""
REMEDY = """An edit that version 0.2 stored for the cell at "{}" does not open in that cell.
In _cells-0.2.json beside the page, put the cell's present code in place of its "words", or add
"live": false if no live cell descends from it. Never add, remove or move an entry, or change its
section."""


def test_every_released_page_with_cells_is_listed():
    assert (len(RELEASED), sum(map(len, RELEASED.values()))) == (7, 125)


@pytest.mark.parametrize("address", RELEASED)
def test_an_edit_that_0_2_stored_opens_in_the_cell_that_it_was_made_in(visit, address):
    edited, sections = {}, []
    for cell in RELEASED[address]:
        if cell["kind"] != "check" and cell.get("live", True):
            edited[f"{cell['section']} {sections.count(cell['section'])}"] = cell
        sections.append(cell["section"])
    edits = {place: {"source": f"# {place}"} for place in edited}
    page = visit(address, before=NO_OTHER_FIGURES + NO_EDITORS + STORE % json.dumps(edits))
    page.locator("[data-do=reset]:not([hidden])").first.wait_for(state="attached")
    today = {one["code"][2:]: one for one in page.locator(".cell.live").evaluate_all(CELLS)}
    for place, was in edited.items():
        assert place in today and today[place]["kind"] == was["kind"], REMEDY.format(place)
        # A cell that has new code is known only by its staying in its section, and in order.
        if today[place]["is_rewritten"]:
            ahead = [
                [
                    one
                    for one in order[: order.index(place)]
                    if edited.get(one, {}).get("section") == was["section"]
                ]
                for order in (list(edited), list(today))
            ]
            assert today[place]["section"] == was["section"], REMEDY.format(place)
            assert ahead[0] == ahead[1], REMEDY.format(place)


@pytest.fixture(scope="module")
def tabs(visit_once):
    first = visit_once(EXERCISES)
    second = first.context.new_page()
    second.goto(first.url)
    return first, second


def test_a_second_tab_shows_the_edit_and_builds_on_it(tabs):
    older, newer = (Cell(tab.locator("#ends .attempt .live")) for tab in tabs)
    older.write("mine = 1")
    expect(newer.editor).to_have_text("mine = 1")
    newer.write("the_answer = 2")
    expect(older.editor).to_have_text("the_answer = 2")
    older.editor.press("End")
    older.editor.press("3")
    expect(newer.editor).to_have_text("the_answer = 23")


def test_a_tab_that_missed_a_change_sets_the_other_tabs_code_aside(tabs):
    deaf = tabs[0].context.new_page()
    deaf.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    deaf.goto(tabs[0].url)
    older, newer = (Cell(tab.locator("#grids .attempt .live")) for tab in (deaf, tabs[0]))
    older.button("Edit").click()
    expect(older.editor).to_be_visible()
    newer.write("the_answer = 2")
    deaf.wait_for_function("Object.values(localStorage).join().includes('the_answer = 2\"')")
    older.write("x")
    expect(older.status).to_contain_text("Another tab")
    expect(newer.editor).to_have_text("x")
    newer.button("Undo reset").click()
    assert newer.code == "the_answer = 2"
    deaf.close()


def test_every_draft_that_reset_put_away_comes_back(tabs):
    cell = Cell(tabs[1].locator("#beyond .attempt .live"))
    original = cell.code
    cell.write("first = 1").button("Reset").dblclick(delay=50)
    assert cell.code == original  # and the second click did not undo it
    cell.write(original + " ").button("Reset").click()
    tabs[1].reload()
    for draft in [original + " ", "first = 1", original + " "]:
        cell.button("Undo reset").click()
        expect(cell.element.locator("code.sourceCode")).to_have_js_property("textContent", draft)


def test_an_edit_that_the_browser_will_not_store_stays_in_view(tabs):
    cell = Cell(tabs[1].locator("#frozen .attempt .live")).write("stored = 1")
    tabs[1].evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    expect(cell.write("unstored = 2").status).to_contain_text("will not save")
    other = Cell(tabs[0].locator("#frozen .attempt .live"))
    expect(other.editor).to_have_text("stored = 1")
    other.write("other = 3")
    Cell(tabs[0].locator("#check .attempt .live")).write("heard = 4")
    expect(Cell(tabs[1].locator("#check .attempt .live")).editor).to_have_text("heard = 4")
    assert cell.code == "unstored = 2"
    tabs[1].reload()


ADD_AND_REWORD = """const {program, bars} = basisnetCells;
for (const cell of document.querySelectorAll("#ends .attempt .live, %s")) {
    const bar = cell.querySelector(".live-bar");
    const at = program.findIndex(({index}) => index == bar.dataset.cell);
    const added = cell.cloneNode(true), source = "def added(n): return ...", index = 1000 + at;
    added.querySelector("code").textContent = source;
    for (const part of added.querySelectorAll("[data-cell]")) part.dataset.cell = index;
    cell.before(added);
    bars.push(added.querySelector(".live-bar"));
    const check = {kind: "check", before: [], step: {}};
    program.splice(at, 0, {index, kind: "answer", before: [], step: {source}}, check);
    program[at + 2].step.source += "\\nhelp";
}"""
REMOVE = """const cell = document.querySelector("%s");
basisnetCells.bars = basisnetCells.bars.filter((bar) => !cell.contains(bar));
cell.remove();"""


def test_an_edit_that_0_3_stored_with_its_outline_opens_in_its_cell(visit):
    """The fixture is what version 0.3 wrote, after edits to an answer and to a solution."""
    stored = json.loads((ROOT / "tests/site/edits-0.3.json").read_text("utf-8"))
    page = visit(EXERCISES, before=NO_OTHER_FIGURES + STORE % json.dumps(stored))
    expect(Cell(page.locator(ANSWER)).editor).to_have_text("answer = 1")
    solution = Cell(page.locator("#ends .fold-solution .live"))
    expect(solution.element.locator(".cm-content")).to_have_text("solution = 2")
    expect(page.locator(".cm-editor")).to_have_count(2)
    assert page.locator(".live-orphan").count() == 0


def reload_after(page, change):
    """An author's change, as a script that runs just after the page has listed its cells."""
    text = (SITE / EXERCISES).read_text("utf-8")
    changed, count = re.subn(
        r"(<script>basisnetCells.*?)(?=</script>)", lambda script: f"{script[1]}; {change}", text
    )
    assert count == 1
    page.route(
        page.url, lambda route: route.fulfill(body=changed, content_type="text/html"), times=1
    )
    page.reload()


def test_edits_follow_their_cells_or_are_shown_as_having_none(visit):
    old = {"fair-race 0": {"source": "old = '<b>'", "setAside": "draft"}, "gone 3": {"source": "z"}}
    page = visit(EXERCISES, 390, before=STORE % json.dumps(old))
    Cell(page.locator("#ends .attempt .live")).write("new = 1")
    orphans = page.locator(".live-orphan")
    expect(orphans.locator("pre")).to_have_text(["z"])

    reload_after(page, ADD_AND_REWORD % ANSWER)
    for section, code in [("ends", "new = 1"), ("fair-race", "old = '<b>'")]:
        added, moved = map(Cell, page.locator(f"#{section} .attempt .live").all())
        expect(moved.editor).to_have_text(code)
        expect(moved.note).to_contain_text("rewritten since you edited it")
        assert added.code == "def added(n): return ..."

    reload_after(page, REMOVE % ANSWER)
    orphan = page.locator("#fair-race .live-orphan")
    orphan.locator("summary").click()
    expect(orphan.locator("pre")).to_have_text(["old = '<b>'", "draft"])
    assert page.locator("#fair-race .cm-editor").count() == 0
    assert serious_violations(page, ".live-orphan") == []
    page.locator(".live-orphan:not(#fair-race *) summary").click()
    orphans.first.get_by_role("button", name="Discard").click()

    page.reload()
    cell = Cell(page.locator(ANSWER))
    expect(cell.editor).to_have_text("old = '<b>'")
    cell.button("Undo reset").click()
    assert (cell.code, orphans.count()) == ("draft", 0)


def test_cells_that_a_short_deck_cuts_keep_their_numbers_and_their_edits(visit):
    # When a deck does it: after the page has been read, and before its deferred scripts.
    cut = "document.onreadystatechange = () => document.getElementById('orthogonal')?.remove();"
    edits = {"orthogonal 0": {"source": "cut"}, "ends 0": {"source": "kept"}}
    page = visit(EXERCISES, before=cut + STORE % json.dumps(edits))
    expect(page.get_by_role("textbox", name="Code of cell 4")).to_have_text("kept")
    assert page.locator("#orthogonal, .live-orphan").count() == 0
