"""The Lab's experiments, controls and links, on the rendered page."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import basisnet as bn
from tests.site.lab_driving import ADDRESS, FIXTURES, LITTLE_PAINT, Lab, as_number
from tools.paths import SITE

# tests/lab/presets.test.js checks what each of these promises.
EXPERIMENTS = [
    *("three-creases", "two-creases", "xor", "spirals", "fourier-vs-learned", "frozen-features"),
    *("overfit", "no-activation", "rate-too-high", "start-of-zeros", "squares", "deep-or-wide"),
]


@pytest.fixture(scope="module")
def lab(visit_once):
    """From disk, where a page is allowed least."""
    return Lab(visit_once((SITE / ADDRESS).as_uri(), **LITTLE_PAINT))


def test_every_experiment_opens_by_its_name(lab):
    assert lab["presets"].locator("button, option:enabled").count() == len(EXPERIMENTS)
    chosen = lab["presets"].locator("[aria-pressed=true], option:enabled:checked")
    for name in EXPERIMENTS:
        lab.go(f"preset={name}")
        expect(chosen).to_have_attribute("value", name)


def test_an_experiment_and_its_sequel_end_as_they_say(lab):
    lab.go("preset=xor").train()
    assert (lab.error("train"), lab.error("test")) == (0, 0)
    lab["sequel"].click()
    assert 20 < lab.wait("done").error("train") < 30

    assert lab.go("preset=rate-too-high").train().error("train") > 1000
    lab["sequel"].click()
    assert lab.wait("done").error("train") < 0.003
    expect(lab["trouble"]).to_be_hidden()


def test_play_pause_step_and_reset_from_disk(lab):
    lab.go("v=1")
    at_start = lab.picture("fit")
    expect(lab.click("step").click("step")["steps"]).to_have_text("2")
    lab["speed"].select_option("slow")
    lab["play"].click()
    expect(lab["steps"]).not_to_have_text("2")
    paused = int(lab.click("play")["steps"].inner_text())
    # A run that had gone on would have left this count behind, and would not come to rest.
    expect(lab.click("step")["steps"]).to_have_text(str(paused + 1))
    assert paused < 100 and lab.picture("fit") != at_start
    expect(lab.click("reset")["steps"]).to_have_text("0")
    assert lab.picture("fit") == at_start


def test_switching_a_feature_off_and_solving(lab):
    lab.go("preset=frozen-features")
    best = lab.click("solve").error("train")
    expect(lab["state"]).to_contain_text("solved")
    expect(lab["link-caveat"]).to_contain_text("you solved the last layer")
    expect(lab["link-label"]).not_to_contain_text("reproduces")
    tile = lab["tiles"].locator("canvas").first
    raw = tile.evaluate("canvas => canvas.toDataURL()")
    lab["weighted"].check()
    assert tile.evaluate("canvas => canvas.toDataURL()") != raw
    switch = lab.page.get_by_role("switch").nth(1)
    switch.click()
    expect(switch).not_to_be_checked()
    expect(lab["link-caveat"]).to_contain_text("switched off 1 feature")
    without = lab.wait().error("train")
    assert without > lab.click("solve").error("train") > best


def test_a_double_click_leaves_a_feature_on(lab):
    switch = lab.go("preset=xor").page.get_by_role("switch").first
    # Both clicks come before the worker can answer the first.
    switch.evaluate("tile => { tile.click(); tile.click(); }")
    lab.click("step")
    expect(switch).to_be_checked()
    expect(lab["link-caveat"]).to_be_empty()
    expect(lab["link-label"]).to_contain_text("reproduces")


def test_regions_are_pythons_and_many_wait_for_a_pause(lab):
    lab.go("v=1&layers=40-40")
    net = bn.Network.from_json(lab.save("network"))
    count = len(bn.linear_regions(net, ((-3, 3), (-3, 3))))
    expect(lab["regions-count"]).to_have_text(f"{count:,} regions")
    lab["speed"].select_option("slow")
    lab["play"].click()
    expect(lab["regions-count"]).to_contain_text("drawn on pause", timeout=30_000)
    expect(lab.click("play")["regions-count"]).to_have_text(re.compile(r"^[\d,]+ regions$"))


def test_a_hand_calculation_from_the_table_gives_the_loss(lab):
    lab.go("v=1&data=moons&noise=0.3&penalty=0.1").train().unfold("weights")
    expect(lab["weights"].locator("td")).to_have_count(13)
    cells = np.array([as_number(t) for t in lab["weights"].locator("td").all_inner_texts()])
    units, c, c0 = cells[:9].reshape(3, 3), cells[9:12], cells[12]
    rows = [line.split(",") for line in lab.save("data").splitlines() if line.endswith("train")]
    X = np.array([row[:2] for row in rows], dtype=float)
    y = np.array([row[2] == "class 1" for row in rows])
    s = np.maximum(X @ units[:, :2].T + units[:, 2], 0) @ c + c0
    squares = np.sum(units[:, :2] ** 2) + c @ c
    E = (np.sum(np.log(1 + np.exp(s)) - y * s) + 0.5 * 0.1 * squares) / len(y)
    assert as_number(lab["worked-loss"].inner_text().split("= ")[-1]) == pytest.approx(E, rel=1e-4)
    assert lab.error("train") == pytest.approx(100 * np.mean((s > 0) != y), abs=0.05)


def test_the_address_reproduces_a_run_with_a_drawing(lab):
    lab.go("v=1").unfold("data", "network").choose("Your drawing").choose("tanh")
    lab["noise"].press("ArrowRight")
    lab.page.get_by_role("button", name="One unit more in layer 1").click()
    lab.click("next-seed")["fit"].scroll_into_view_if_needed()
    box = lab["fit"].bounding_box()
    lab.page.mouse.move(box["x"] + 60, box["y"] + 40)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 200, box["y"] + 280, steps=4)
    lab.page.mouse.up()
    saved = lab.wait().train().save("network")
    expect(lab.page).to_have_url(lab["link"].input_value())
    assert re.search("data=drawn.*noise=0.06.*seed=2.*layers=4&activation=tanh", lab.page.url)
    x, y = np.loadtxt(lab.save("data").splitlines()[1:], delimiter=",", usecols=(0, 1)).T
    assert y[abs(x + 2.3) < 0.2].mean() > 0.7 > -0.5 > y[abs(x) < 0.2].mean()
    assert lab.afresh(lab.page.url.partition("#")[2]).train().save("network") == saved


def test_an_experiment_keeps_the_readers_points_and_back_returns_to_them(lab):
    lab.go("v=1&data=placed&points=&holdout=0").unfold("data")
    for x in (80, 130, 180):
        lab["fit-overlay"].click(position={"x": x, "y": 100})
    lab["presets"].get_by_text("Overfitting").click()
    expect(lab["flip"]).to_have_value("15")
    lab.page.go_back()
    expect(lab["data-summary"]).to_have_text("Your points, 3 points")
    lab.page.go_forward()
    expect(lab["data-summary"]).to_have_text("Circles, 300 points")
    expect(lab.choose("Your points")["data-summary"]).to_have_text("Your points, 3 points")
    expect(lab["flip"]).to_have_value("0")

    link = lab["link"].input_value().partition("#")[2]
    expect(lab.go(link)["notice"]).to_be_empty()
    expect(lab.afresh(link[:-5])["notice"]).to_contain_text("without 1 of its 3 points")


def test_the_browser_repeats_the_run_that_node_stored(lab):
    stored = json.loads((FIXTURES / "links-v1.json").read_text())[0]
    lab.go(stored["link"]).train().unfold("weights")
    expect(lab["steps"]).to_have_text(f"{stored['steps']:,}")
    expect(lab["worked-loss"]).to_contain_text("E = ")
    loss = as_number(lab["worked-loss"].inner_text().split("= ")[-1])
    assert loss == pytest.approx(stored["loss"], rel=1e-5)


def test_a_bad_link_leaves_the_work_alone(lab):
    lab.go("preset=xor").train()
    saved = lab.save("network")
    lab.page.evaluate("location.hash = '#v=1&layers=<b>900</b>'")
    expect(lab["notice"]).to_contain_text("layers is “<b>900</b>”")
    expect(lab.page).to_have_url(re.compile("#preset=xor$"))
    assert lab.save("network") == saved
    expect(lab.afresh("v=7")["notice"]).to_contain_text("version “7”")


def test_every_data_set_trains(lab):
    lab.go("v=1").train().unfold("data")
    for name in ["Two bumps", "Square wave", "Moons", "Your points", "Wines"]:
        lab.choose(name)
        assert 0 <= lab.error("train") < (0.2 if name in ("Two bumps", "Square wave") else 20)
    expect(lab["data-summary"]).to_have_text("Wines, 178 points")
    expect(lab["wine-credit"]).to_be_visible()


@pytest.mark.slow
def test_the_page_answers_while_the_largest_problem_trains(lab):
    X = np.random.default_rng(0).uniform(-3, 3, (50_000, 2)).round(3)
    lab.go("v=1&layers=none")
    lab.use_csv("a,b,c\n" + "".join(f"{a},{b},{int(a + 3) % 6}\n" for a, b in X))
    lab["speed"].select_option("full")
    # Play comes before the first still scene is finished, and must not wait for it.
    lab.page.evaluate(
        """(link) => {
            history.pushState(null, "", link);
            dispatchEvent(new HashChangeEvent("hashchange"));
            document.getElementById("lab-diagram-fold").open = true;
            document.getElementById("lab-play").click();
        }""",
        "#v=2&data=file-classes&layers=64-64-64&holdout=0&optimiser=adam&batch=1&l1=0.1",
    )
    expect(lab["steps"]).not_to_have_text("0", timeout=60_000)
    expect(lab["data-summary"]).to_have_text("Your file, 50,000 points")
    expect(lab["diagram-summary"]).to_have_text("2 → 64 → 64 → 64 → 6")
    lab["presets"].get_by_text("XOR").click()
    assert lab.wait("paused").train().error("train") == 0
