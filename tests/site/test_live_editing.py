"""A reader edits, stops and resets the first post's cells, and answers an exercise."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.auditing import serious_violations
from tests.site.driving import MARKS, POST
from tests.site.live_driving import EXERCISES, NO_OTHER_FIGURES, Cell, assert_cells_match_the_build
from tools.paths import SITE

SINE = "import numpy as np\nimport basisnet as bn\nf = np.sin\nseed, width = 1, 4"
LOAD_PYTHON = """() => new Promise((resolve) => {
    const heard = [];
    document.addEventListener("basisnet-python", ({ detail }) => {
        heard.push(detail.text);
        if (detail.done) resolve([...heard]);
    });
    for (const _ of [1, 2]) document.dispatchEvent(new Event("basisnet-load-python"));
})"""
FAIL_TWICE = """
const realFetch = fetch;
const faults = [() => Promise.reject(new TypeError()), () => new Response("<html>")];
window.fetch = async (address, options) =>
    /wasm$/.test(address) && faults.length ? faults.shift()() : realFetch(address, options);
"""


@pytest.mark.slow
def test_an_edit_flows_on_and_survives_stop_an_error_a_reset_and_a_reload(visit):
    page = visit(POST, before=NO_OTHER_FIGURES)
    first, series, powers, network = (Cell.at(page, number) for number in (1, 2, 3, 4))
    expect(first.status).to_contain_text("12 MB")
    page.wait_for_load_state("networkidle")
    fetched = "performance.getEntriesByType('resource').map(({name}) => name).join()"
    assert "basisnet-python" not in page.evaluate(fetched)

    first.write(SINE)
    for cell in (series, powers):
        expect(cell.note).to_contain_text("Out of date")
    assert "wasm" not in page.evaluate(fetched)
    b = re.search(r"b1 to b3 \[(.*)\]", series.run())[1]
    assert list(map(float, b.split())) == pytest.approx([1, 0, 0], abs=1e-6)
    expect(series.note).to_contain_text("still describe the original")
    expect(series.element.locator(".cell-output")).to_be_hidden()
    expect(powers.note).to_contain_text("Out of date")

    endless = "series = print('round', f(0))\nwhile True: pass"
    series.write(endless)
    network.button("Run").click()
    expect(series.output).to_have_text("round 0.0")
    expect(series.status).to_have_text("Running…")
    expect(network.status).to_have_text("Running cell 2 first…")
    powers.button("Run").click()
    expect(powers.status).to_have_text("Waiting for cell 2…")
    page.context.set_offline(True)
    series.write("pass")  # The waiting run will take this in place of the endless loop.
    series.button("Stop").click()
    expect(network.status).to_have_text(re.compile("Stopped.*Cell 2"))
    assert powers.finish().startswith("waves")
    page.context.set_offline(False)

    first.write(SINE + "\n1 / 0")
    assert powers.run() == "Cell 1, line 5:\n    1 / 0\nZeroDivisionError: division by zero"
    expect(powers.status).to_contain_text("cell 1")

    for cell in (first, series):
        cell.button("Reset").click()
    assert_cells_match_the_build(page)

    series.write(endless).editor.press("Shift+Enter")
    expect(series.output).to_contain_text("round")
    expect(series.note).not_to_contain_text("Out of date")
    series.button("Stop").dblclick(delay=50)
    expect(series.status).to_have_text("Stopped.")
    assert series.code == endless
    first.write(SINE + "\n1 / 0")

    series.button("Reset").click()
    expect(series.editor).to_contain_text("fourier_series")
    expect(series.element.locator(".cell-output")).to_be_visible()
    page.reload()
    expect(first.editor).to_contain_text("1 / 0")
    expect(first.output).to_be_empty()
    series.button("Undo reset").click()
    assert series.element.locator("code.sourceCode").text_content() == endless
    for cell in (first, series):
        cell.button("Reset").click()
    expect(powers.note).to_be_hidden()


@pytest.fixture(scope="module")
def started(visit_once):
    """A page whose Python was cut off, then damaged, then loaded; and what it said each time."""
    options = {"color_scheme": "dark", "has_touch": True, "is_mobile": True}
    page = visit_once(EXERCISES, 360, 740, before=FAIL_TWICE + NO_OTHER_FIGURES, **options)
    cell, said = Cell.at(page, 2), {}
    for fault in ("cut off", "damaged"):
        cell.run()
        said[fault] = cell.status.inner_text()
    return page, said | {"loading": page.evaluate(LOAD_PYTHON)}


@pytest.fixture
def phone(started):
    return started[0]


def test_the_exercises_cells_give_the_builds_output(phone):
    """This must run before the tests that edit the cells."""
    assert_cells_match_the_build(phone)


def test_a_failed_download_says_so_and_can_be_retried(started):
    page, said = started
    assert re.match("Python did not download.*retry", said["cut off"])
    assert re.match("Python did not start.*retry", said["damaged"])
    assert Cell.at(page, 2).write("1 + 1").run() == "2\n"


def test_python_can_be_loaded_ahead_of_a_run_and_only_once(started):
    page, said = started
    assert said["loading"][-3:] == [
        "Downloading Python… 100%",
        "Starting Python…",
        "Python is ready.",
    ]
    assert said["loading"].count("Starting Python…") == 1
    assert page.evaluate(LOAD_PYTHON) == ["Python is ready."]


def test_an_answer_is_checked_and_spoils_no_other_cell(phone):
    answer = Cell(phone.locator("#fair-race .attempt .live"))
    assert "Each harmonic brings two" in answer.write("fair_harmonics = lambda M: 3 * M").run(
        "Check"
    )
    assert (
        answer.write("fair_harmonics = lambda M: 1.5 * M\nx = 0").run("Check").startswith("Right")
    )
    later = Cell(phone.locator("#beyond .attempt .live"))
    assert later.write("len(x)").run() == "200\n"
    answer.write("def fair_harmonics(M:")
    expect(answer.note).to_contain_text("Out of date")
    assert "SyntaxError" in answer.run("Check")


def test_output_stays_text_and_within_bounds(phone):
    cell = Cell.at(phone, 2)
    markup = "<img src=x onerror=alert(1)>"
    printed = cell.write(f"for i in range(10**4): print('{markup}' * 3)").run()
    assert printed.startswith(markup) and printed.endswith("10,000 characters.")
    assert "needs scikit-learn" in cell.write("bn.NetworkRegressor()").run()
    assert "EOFError" in cell.write("input()").run()
    assert cell.write(f"bn.plot(x, points=f(x), **{{'{markup}': np.sin}})").run() == ""
    cell.output.scroll_into_view_if_needed()
    expect(cell.output.locator(MARKS).first).to_be_attached()
    expect(cell.output.locator(".bn-heading")).to_have_text(markup)
    assert phone.locator("main img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_violations(phone, "main") == []


def test_the_keyboard_alone_edits_runs_and_leaves(phone):
    cell = Cell(phone.locator("#ends .attempt .live"))
    cell.button("Edit").press("Enter")
    expect(cell.editor).to_be_focused()
    phone.keyboard.press("ControlOrMeta+End")
    phone.keyboard.type("\nif x.size:\nprint(“in”, 1)")
    phone.keyboard.press("Shift+Enter")
    assert cell.finish() == "in 1\n"
    phone.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_from_disk_the_button_says_why_not(visit):
    cell = Cell.at(visit((SITE / EXERCISES).as_uri()), 1)
    cell.button("Run").press("Enter")
    expect(cell.status).to_contain_text("cannot start Python for a page on disk")
    [reason] = cell.element.page.evaluate(LOAD_PYTHON)
    assert "on disk" in reason
