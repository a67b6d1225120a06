"""The reader's files going into the Lab, and the Lab's coming out."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

import basisnet as bn
from tests.site.lab_driving import ADDRESS, FIXTURES, LITTLE_PAINT, Lab

BIRDS = (FIXTURES / "birds.csv").read_text(encoding="utf-8")
SAVED = FIXTURES / "saved-v1"
SHOWN = json.loads((SAVED / "errors-shown.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def lab(visit_once):
    return Lab(visit_once(ADDRESS, **LITTLE_PAINT))


def open_saved(lab, *names):
    for name in names:
        kind = name.rpartition(".")[2]
        lab[kind].set_input_files(SAVED / name)
        expect(lab["picker-title" if kind == "csv" else "share-notice"]).to_contain_text(name)
    return lab.wait()


@pytest.mark.parametrize("order", [("csv", "json"), ("json", "csv")], ids="-then-".join)
@pytest.mark.parametrize(
    "name",
    [n if n in ("birds", "counts") else pytest.param(n, marks=pytest.mark.slow) for n in SHOWN],
)
def test_the_first_releases_files_open_as_they_were_saved(lab, name, order):
    # A CSV replaces any earlier one, but a network would first meet what earlier tests left.
    start = lab.without_file if order[0] == "csv" or name in ("moons", "bumps") else lab.afresh
    open_saved(start(), *(f"{name}.{kind}" for kind in order))
    assert [lab[f"{kind}-error"].inner_text() for kind in ("train", "test")] == SHOWN[name]
    expect(lab["app"].locator(".lab-problem:not(:empty)")).to_have_count(0)
    data, network = ((SAVED / f"{name}.{kind}").read_text("utf-8") for kind in ("csv", "json"))
    assert lab.save("data") == data
    before, after = bn.Network.from_json(network), bn.Network.from_json(lab.save("network"))
    X = np.loadtxt(data.splitlines()[1:], delimiter=",", usecols=range(before.sizes[0]))
    assert after(X) == pytest.approx(before(X), rel=1e-9)


def test_files_that_do_not_belong_together_get_a_warning(lab):
    open_saved(lab.go("v=1"), "counts.csv", "birds.json")
    expect(lab["notice"]).to_contain_text("“birds.json” and “counts.csv” do not belong together")
    expect(open_saved(lab, "moons.csv")["csv-notice"]).to_contain_text("do not belong together")
    expect(lab.click("use-columns")["notice"]).to_contain_text("“wing length”")
    expect(open_saved(lab, "birds.csv")["notice"]).to_be_empty()

    lab.give("json", lab.save("network"), "again.json")
    expect(lab["share-notice"]).to_contain_text("again.json")
    expect(lab["notice"]).to_be_empty()
    lab.give("csv", lab.save("data").replace("3667", "3668"))
    expect(lab["notice"]).to_contain_text("other rows")
    open_saved(lab, "counts.csv").click("use-columns")
    expect(lab["notice"]).to_contain_text("It has been closed")
    expect(lab["csv-notice"]).not_to_contain_text("do not belong together")


def test_the_reader_can_choose_the_header_and_the_decimal_mark(lab):
    lab.go("v=1").give("csv", "10\t20\n1\t875\n2\t1.020\n3\t1.310\n")
    expect(lab["csv-notice"]).to_contain_text("Choose the decimal mark")
    expect(lab["use-columns"]).to_be_disabled()
    lab["csv-mark"].select_option(",")
    expect(lab["csv-notice"]).to_contain_text("4 rows read")
    lab["csv-header"].press("ArrowDown")
    rows = [row.split(",")[:2] for row in lab.click("use-columns").save("data").splitlines()]
    assert rows == [["10", "20"], ["1", "875"], ["2", "1020"], ["3", "1310"]]


def test_saved_data_has_a_byte_order_mark_and_loads_back(lab, tmp_path):
    lab.afresh("v=1&samples=20").download("data", tmp_path)
    saved = (tmp_path / "lab-data.csv").read_bytes()
    assert saved.startswith("x₁,x₂,class,split\n".encode("utf-8-sig"))
    lab.use_csv(saved)
    expect(lab["data-summary"]).to_have_text("Your file, 20 points")
    lab.download("data", tmp_path)
    assert (tmp_path / "lab-data.csv").read_bytes() == saved


def test_the_python_on_the_page_opens_an_export_in_raw_units(lab, tmp_path, monkeypatch):
    x = np.linspace(1990, 2020, 60)
    y = 4000 + 900 * np.sin(x / 4)
    lab.go("v=1&activation=tanh&holdout=0&layers=2")
    lab.use_csv("year,count\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))).train()
    monkeypatch.chdir(tmp_path)
    for what, name in [("network", "lab-network.json"), ("data", "lab-data.csv")]:
        lab.download(what, tmp_path)
        assert (tmp_path / name).read_text(encoding="utf-8-sig") == lab.save(what)
    names = {}
    exec(lab["python"].locator("code").inner_text(), names)
    assert np.array_equal(names["X"], x)
    assert np.mean((names["output"] - y) ** 2) == pytest.approx(lab.error("train"), rel=0.05)

    trained = lab.error("train")
    assert lab.click("reset").error("train") > trained
    lab["json"].set_input_files(tmp_path / "for-the-lab.json")
    expect(lab["share-notice"]).to_contain_text("Opened")
    assert lab.wait().error("train") == trained
    assert bn.Network.from_json(lab.save("network"))(x) == pytest.approx(names["output"])


def test_the_stored_network_brings_back_its_data(lab):
    lab.go("preset=frozen-features")
    lab["json"].set_input_files(FIXTURES / "network-v1.json")
    expect(lab["data-summary"]).to_have_text("XOR, 300 points")
    stored = json.loads((FIXTURES / "network-v1.json").read_text(encoding="utf-8"))
    assert json.loads(lab.wait().save("network")) == stored
    expect(lab["link-caveat"]).to_contain_text("cannot carry the network")


def test_a_dropped_european_file_reads_as_the_clean_one(lab):
    lab.go("v=1").use_csv(BIRDS)
    clean = lab.save("data")
    expect(lab["link-caveat"]).to_contain_text("cannot carry your file")
    lab.afresh(lab["link"].input_value().partition("#")[2])
    expect(lab["story"]).to_contain_text("choose the file")

    body = BIRDS.replace(",", ";").replace(".", ",")
    messy = f"\ufeffBirds, 2024\n\n{body}\n;;\n20;heavy;Gentoo\n".replace("\n", "\r\n")
    transfer = lab.page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "BIRDS.CSV"));
            return transfer;
        }""",
        messy,
    )
    lab["fit-overlay"].dispatch_event("drop", {"dataTransfer": transfer})
    expect(lab["csv-notice"]).to_contain_text("24 rows read, 1 skipped")
    expect(lab["skipped"]).to_have_text("Row 30: “heavy” in “body mass” is not a number.")
    assert lab.click("use-columns").save("data") == clean
    assert lab.train().error("test") == 0

    lab["csv-task"].select_option("curve")
    lab["column-first"].select_option(label="body mass")
    expect(lab["use-columns"]).to_be_disabled()
    lab["column-second"].select_option(label="wing length")
    assert lab.click("use-columns").save("data").startswith("body mass,wing length,split\n3667,")


def test_an_experiments_wrong_labels_do_not_reach_the_readers_file(lab):
    lab.go("preset=overfit")
    expect(lab["flip"]).to_have_value("15")
    expect(lab.use_csv(BIRDS)["flip"]).to_have_value("0")


def test_names_and_labels_stay_text(lab):
    markup = "<img src=x onerror=alert(1)>"
    lab.go("v=1").unfold("weights")
    lab.use_csv(BIRDS.replace("Gentoo", markup).replace("wing length", f"={markup}"))
    expect(lab["app"].locator(".lab-key").first).to_contain_text(markup)
    expect(lab["scaling"]).to_contain_text(markup)
    assert lab["app"].locator("img").count() == 0
    assert lab.save("data").startswith(f'"\'={markup}"')
    assert json.loads(lab.save("network"))["inputs"][0] == f"={markup}"


def test_bad_files_leave_the_work_alone(lab, tmp_path):
    lab.go("v=1").use_csv(BIRDS).train()
    before = lab.save("network"), lab.save("data")
    (tmp_path / "large.csv").write_bytes(b"1,2\n" * 5_000_001)
    lab["csv"].set_input_files(tmp_path / "large.csv")
    expect(lab["csv-notice"]).to_contain_text("larger than 20 MB")
    wide = bn.Network([np.ones((3, 1))], [[0]]).to_json()
    for kind, content, cause in [
        ("csv", "x,y\n" + "1,2\n" * 50_001, "more than 50,000 rows"),
        ("csv", BIRDS.encode("utf-16-le"), "not UTF-8"),
        ("csv", "x;y\n1;1,234\n2;2,345\n", "Row 2: “1,234”"),
        ("csv", BIRDS.encode("cp1252"), "“CSV UTF-8”"),
        ("json", BIRDS, "not JSON"),
        ("json", wide, "3-1"),
    ]:
        lab.give(kind, content)
        expect(lab["csv-notice" if kind == "csv" else "share-notice"]).to_contain_text(cause)
    expect(lab["picker"]).to_be_hidden()
    assert (lab.save("network"), lab.save("data")) == before
    lab.go("preset=xor")
    for notice in ("csv-notice", "share-notice"):
        expect(lab[notice]).to_be_empty()


TREES = "height,girth,kind\n" + "".join(
    f"{900 + 70 * (i % 4) + 9 * (i % 7)},{0.01 * (i % 5) + 0.03 * (i % 2):.2f},{kind}\n"
    for i, kind in enumerate(["oak", "ash", "Elm", "yew"] * 10)
)
RUNS = {
    "a file of four classes": ("inputs=x1-x1x1-x1x2-sinx2&layers=4&flip=10", TREES),
    "a curve from a file": (
        "inputs=x1x1-sinx1&layers=none",
        "\n".join(row.rpartition(",")[0] for row in TREES.split()),
    ),
    "points that skip a class": (
        "data=placed&holdout=20&points=1e5k02l7m33t8c0507835mbq46u9j4",
        None,
    ),
    "three wines": ("data=wine&classes=3&inputs=x1-x2-x2x2&flip=5", None),
    "six rings": ("classes=6&samples=90&layers=none&inputs=x1x1-x2x2&optimiser=lbfgs", None),
}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (k > 0)) for k, n in enumerate(RUNS)]
)
def test_classes_and_hand_made_inputs_reopen_in_either_order_and_in_python(lab, name):
    link, text = RUNS[name]
    lab.go(link)
    if text:
        lab.use_csv(text)
    data, network = lab.train().save("data"), lab.save("network")
    errors = [lab.error("train"), lab.error("test")]

    net, classes = bn.Network.from_json(network), json.loads(network)["classes"]
    rows = np.array([row.split(",") for row in data.splitlines() if row.endswith(",train")])
    output = net(rows[:, : net.sizes[0]].astype(float))
    if classes:
        wrong = np.array(classes)[output.argmax(axis=1)] != rows[:, 2]
        assert errors[0] == pytest.approx(100 * wrong.mean(), abs=0.05)
    else:
        assert errors[0] == pytest.approx(np.mean((output - rows[:, 1].astype(float)) ** 2), 0.05)

    files = [("csv", data, "picker-title"), ("json", network, "share-notice")]
    for order in (files, files[::-1]):
        (lab.afresh if text else lab.without_file)()
        for kind, content, report in order:
            lab.give(kind, content, f"saved.{kind}")
            expect(lab[report]).to_contain_text(f"saved.{kind}")
        assert [lab.wait().error("train"), lab.error("test")] == errors
        expect(lab["app"].locator(".lab-problem:not(:empty)")).to_have_count(0)
        assert lab.save("data") == data
        again = bn.Network.from_json(lab.save("network"))
        assert again(rows[:, : net.sizes[0]].astype(float)) == pytest.approx(output, abs=1e-8)
