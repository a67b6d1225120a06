"""The Lab's diagram of the whole network, and its choices of training, inputs and classes."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import basisnet as bn
from tests.site.auditing import serious_violations
from tests.site.lab_driving import ADDRESS, LITTLE_PAINT, Lab, as_number


@pytest.fixture(scope="module")
def lab(visit_once):
    page = visit_once(ADDRESS, has_touch=True, **LITTLE_PAINT)
    return Lab(page).unfold("diagram", "network", "training")


def saved(lab):
    return bn.Network.from_json(lab.wait().save("network"))


def red_pixels(lab):
    return lab["errors"].evaluate(
        """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
            .filter((red, k, all) => k % 4 === 0 && all[k + 3] > 60 && red > 2 * all[k + 2])
            .length"""
    )


def test_choosing_a_layer_shows_its_units_and_its_probe(lab):
    lab.go("v=1&layers=5-2").train()
    last = lab.picture("space")
    lab["layers"].get_by_role("radio", name="Inputs").tap()
    expect(lab["tiles"].get_by_role("img")).to_have_text(["x₁", "x₂"])
    error = lab["layers"].locator("small").first.inner_text()
    assert as_number(error.removesuffix("%")) > 25  # no line separates the circles
    expect(lab["space-caption"]).to_contain_text(f"{error} in the test")
    assert lab.picture("space") != last

    lab["layers"].get_by_role("radio", name="Inputs").press("ArrowRight")
    expect(lab["tiles"].get_by_role("img")).to_have_count(5)
    expect(lab["layer"]).to_have_value("Layer 1")
    assert (
        serious_violations(lab.page, "#lab-diagram-fold, .lab-heading, .lab-square, .lab-note")
        == []
    )
    lab["layer"].press("ArrowDown")
    expect(lab["tiles"].get_by_role("switch")).to_have_count(2)


def test_a_weight_is_changed_by_keyboard_and_its_gradient_is_the_slope_of_the_loss(lab):
    lab.go("v=1&layers=3-2&activation=tanh&penalty=0&holdout=0")
    before, fit = saved(lab), lab.picture("fit")
    lab["edit-to"].select_option(label="φ₂")
    lab["edit-from"].press("ArrowDown")
    lab["edit-value"].fill("2.5")
    lab["edit-value"].press("Enter")
    lab.wait()["edit-slider"].press("ArrowRight")
    net = saved(lab)
    assert np.argwhere(net.weights[1] != before.weights[1]).tolist() == [[1, 1]]
    assert net.weights[1][1, 1] == 2.6 and lab.picture("fit") != fit
    expect(lab["link-caveat"]).to_contain_text("weights that you changed")

    rows = np.array([row.split(",") for row in lab.save("data").splitlines()[1:]])

    def loss(change):
        weights = [W.copy() for W in net.weights]
        weights[1][1, 1] += change
        s = bn.Network(weights, net.biases, "tanh")(rows[:, :2].astype(float))
        return np.mean(np.logaddexp(0, s) - (rows[:, 2] == "class 1") * s)

    slope = (loss(1e-5) - loss(-1e-5)) / 2e-5
    assert as_number(lab["edit-gradient"].inner_text()) == pytest.approx(slope, rel=0.01)

    lab["edit-value"].fill("1e99")
    lab["edit-value"].press("Enter")
    expect(lab["edit-notice"]).to_contain_text("not changed")
    expect(lab["edit-value"]).to_have_value("2.6")
    expect(lab.go("v=1&layers=3-2")["edit-notice"]).to_be_empty()


def test_edges_and_units_can_be_pressed_and_edges_can_show_gradients(lab):
    lab.go("v=1&data=bumps&layers=1")
    box = lab["diagram"].bounding_box()
    middle = box["height"] / 2 - 8
    lab["diagram"].tap(position={"x": box["width"] * 2 / 3, "y": middle})
    assert [lab[f"edit-{end}"].input_value() for end in ("to", "from")] == ["2.0", "φ₁"]
    lab["diagram"].click(position={"x": box["width"] / 2, "y": middle})
    assert [lab[f"edit-{end}"].input_value() for end in ("to", "from")] == ["1.0", "1 (the bias)"]
    weights = lab.picture("diagram")
    lab.choose("Gradients")
    expect(lab["diagram-scale"]).to_contain_text("is a gradient of size")
    assert lab.picture("diagram") != weights


def test_divergence_is_explained_and_leaves_numbers_on_the_page(lab):
    lab.go("data=bumps&layers=16-16&scale=10&optimiser=momentum&rate=10").train().unfold("weights")
    expect(lab["explanation"]).to_contain_text("At step 1 the loss rose")
    expect(lab["spike"]).to_have_text(re.compile("^loss of .+ at step 1, undone$"))
    assert red_pixels(lab) > 0
    assert not re.search("NaN|Infinity|undefined", lab["app"].evaluate("app => app.outerHTML"))
    assert np.isfinite(saved(lab)([0.0, 1.0])).all()
    expect(lab.click("reset")["explanation"]).to_be_empty()
    assert red_pixels(lab) == 0 and lab["key-spike"].is_hidden()


def test_dead_units_are_explained_and_their_weights_read_as_zero(lab):
    lab.go("v=2&optimiser=momentum&rate=10&samples=100").train().unfold("weights")
    expect(lab["state"]).to_have_text("Stopped: a whole layer is dead")
    expect(lab["announcer"]).to_contain_text("Every unit is dead")
    weights = abs(saved(lab).weights[-1])
    assert 0 < weights.max() < 1e-15
    expect(lab["weights"].locator("td")).to_have_count(13)
    assert not re.search(r"\de−\d", lab["app"].evaluate("app => app.outerHTML"))


def test_a_remedy_gives_the_run_that_its_trial_promised(lab):
    lab.go("v=2&optimiser=adam&l1=10&samples=100").train()
    expect(lab["explanation"]).to_contain_text("A trial with no L1 penalty")
    promise = lab["explanation"].inner_text()
    lab["remedy"].click()
    expect(lab["l1-value"]).to_have_text("0")
    error, step = (lab.wait("done")[name].inner_text() for name in ("train-error", "steps"))
    assert promise.endswith(f"{error} at step {step}.") and lab.error("train") < 25
    expect(lab["trouble"]).to_be_hidden()


def test_the_new_settings_travel_in_the_link(lab):
    lab.go("v=1&samples=60").unfold("data")
    lab["optimiser"].select_option("momentum")
    for name in ("classes", "l1", "rate", "batch", "scale"):
        lab[name].press("ArrowRight")
    for name in ("x₁x₂", "x₁", "x₂"):
        lab["inputs"].get_by_role("checkbox", name=name, exact=True).tap()
    lab["inputs"].get_by_role("checkbox", name="x₁x₂").press("Space")
    expect(lab["inputs-notice"]).to_contain_text("at least one input")
    link = lab["link"].input_value().partition("#")[2]
    assert link.endswith(
        "classes=3&inputs=x1x2&l1=0.0001&scale=3&rate=0.1&batch=32&optimiser=momentum"
    )
    network = lab.wait().click("step").save("network")
    assert lab.go("v=1").go(link).click("step").save("network") == network


def test_points_of_six_classes_are_placed_by_finger_and_by_key(lab):
    lab.go("v=1&data=placed&points=&holdout=0&layers=none")
    lab.page.get_by_role("radio", name="Class 3").tap()
    lab["fit-overlay"].tap(position={"x": 80, "y": 80})
    lab["fit-overlay"].press("5")
    expect(lab["key-classes"].locator("span")).to_have_count(6)
    assert lab.wait().train().error("train") == 0
    assert [row.split(",")[2] for row in lab.save("data").splitlines()[1:]] == [
        "class 3",
        "class 5",
    ]
