"""Cells read the author's files and the reader's, in the page and in the notebook."""

import io
import sys
import zipfile

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tests.environments import run
from tests.extension.project import Project, cell, page
from tests.site.auditing import serious_violations
from tests.site.conftest import visiting
from tests.site.live_driving import Cell

CELLS = [
    "import numpy as np\nfrom helper import total\nprint(total(10**5))",
    "print(np.loadtxt('../../data/points.csv', delimiter=',').sum())",
    "from basisnet.live.picking import pick_pictures, pick_table\n"
    "for name, column in pick_table('my marks.csv').items():\n    print(name, column)",
    "for picture in pick_pictures('flag.png'):\n"
    "    print(picture.shape, picture.dtype, picture[0, 0] // 64, picture[-1, -1] // 64)",
    "print(np.load('weights.npy').sum())",
    "print(open('unlisted.txt').read())",
]
SETTINGS = """execute: {echo: true}
resources: [helper.py, "*.csv", "*.npy", flag.png, ../../data]"""
# The download is first cut short, and then gives an error page, and then works.
FAIL_TWICE = """const realFetch = fetch;
const faults = [() => Promise.reject(new TypeError()), () => new Response("<html>")];
window.fetch = async (address, options) =>
    /weights/.test(address) && faults.length ? faults.shift()() : realFetch(address, options);"""
CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    if (!window.isAllowed) throw new DOMException("", "NotAllowedError");
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 24 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" });
    setInterval(() => context.fillRect(0, 0, 32, 24), 50);
    return (window.stream = canvas.captureStream());
};"""
DROP = """(box, [text, times]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text.repeat(times)], "dropped.csv"));
    box.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
FETCHED = "performance.getEntriesByType('resource').map(({name}) => name).join()"


def flag(size, form, **options):
    """Red on the left. The right is blue in a JPEG, and transparent in a PNG."""
    picture = Image.new("RGBA", size, (0, 0, 255, 0))
    picture.paste((255, 0, 0, 255), (0, 0, size[0] // 2, size[1]))
    (picture if form == "PNG" else picture.convert("RGB")).save(
        file := io.BytesIO(), form, **options
    )
    return file.getvalue()


@pytest.fixture(scope="module")
def project(author, tmp_path_factory):
    project = Project(author, tmp_path_factory.mktemp("files"))
    project.write("posts/own/index.qmd", page("".join(map(cell, CELLS)), SETTINGS))
    project.write("posts/own/helper.py", "import numpy\ntotal = lambda n: numpy.arange(n).sum()")
    project.write("posts/own/my marks.csv", "name,mark\nAda,9\n")
    project.write("posts/own/spare.csv", "5")
    project.write("posts/own/unlisted.txt", "private")
    project.write("data/points.csv", "1,2\n3,4\n")
    (project.folder / "posts/own/flag.png").write_bytes(flag((8, 4), "PNG"))
    np.save(project.folder / "posts/own/weights.npy", np.ones(375_000))
    project.messages = project.render()
    return project


@pytest.fixture(scope="module")
def opened(project, browser):
    with serve(project.site) as url, visiting(browser, url) as visit:
        yield visit("posts/own/index.html", 360, before=FAIL_TWICE + CAMERA, color_scheme="dark")


def choose(one, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    one.element.locator("input[type=file]").set_input_files(file)
    return one.element.locator(".live-picker").get_by_role("status")


def test_modules_tables_and_samples_give_what_the_page_shows(opened):
    for number in (4, 3, 2, 1):
        one = Cell.at(opened, number)
        assert one.run().split() == one.built.split() != []
    assert Cell.at(opened, 1).printed == "4999950000\n"


def test_a_large_file_waits_for_the_run_that_needs_it_and_can_be_retried(opened):
    one = Cell.at(opened, 5)
    expect(one.status).to_contain_text("3 MB")
    assert "weights" not in opened.evaluate(FETCHED)
    for _ in range(2):
        assert one.run() == ""
        expect(one.status).to_contain_text("retry")
    assert one.run() == "375000.0\n"


def test_an_edit_can_open_another_resource_and_its_writes_are_undone(opened):
    one = Cell.at(opened, 2)
    code = "print('once')\nwith open('spare.csv', 'r+') as f: print(f.read()); f.write('6')"
    assert [one.write(code).run(), one.run()] == ["once\n5\n"] * 2
    one.button("Reset").click()


def test_a_file_that_is_not_listed_is_named_to_the_reader_and_once_to_the_author(project, opened):
    expect(Cell.at(opened, 6).element.locator(".live-bar")).to_contain_text("unlisted.txt")
    assert project.messages.count("unlisted.txt, which is not among") == 1


def test_a_readers_table_is_chosen_or_dropped_and_the_sample_comes_back(opened):
    one = Cell.at(opened, 3)
    expect(choose(one, "é.csv", b"Term 1\n\nage;size\n3;1,5\n")).to_contain_text("é.csv")
    expect(one.note).to_contain_text("Out of date")
    assert one.run() == "age [3.]\nsize [1.5]\n"
    one.element.locator(".live-picker").evaluate(DROP, ["a,b\n1,2\n3\n4,5", 1])
    expect(one.note).to_contain_text("Out of date")
    assert "dropped.csv: line 3" in one.run()
    one.element.locator(".live-picker").evaluate(DROP, ["1", 20_000_001])
    expect(one.element.locator(".live-picker")).to_contain_text("limit is 20 MB")
    one.element.get_by_role("button", name="Use the sample").click()
    assert one.run() == one.built + "\n"


def test_a_phones_photograph_arrives_upright_and_nothing_is_sent(opened):
    one, exif, requests = Cell.at(opened, 4), Image.Exif(), []
    opened.on("request", lambda request: requests.append(request.url))
    exif[0x0112] = 8  # The stored left side is the bottom of the scene.
    expect(choose(one, "photo.jpg", flag((2048, 1536), "JPEG", exif=exif))).to_contain_text("1 pic")
    assert one.run() == "(1024, 768, 3) uint8 [0 0 3] [3 0 0]\n"
    expect(choose(one, "notes.png", b"words")).to_contain_text("notes.png is not a picture")
    assert [url for url in requests if not url.startswith("blob:")] == []
    assert opened.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_violations(opened, "main") == []


def test_the_camera_is_refused_and_then_takes_a_picture_and_goes_off(opened):
    one = Cell.at(opened, 4)
    picker = one.element.locator(".live-picker")
    picker.get_by_role("button", name="Use the camera").click()
    expect(picker).to_contain_text("refused")
    opened.evaluate("window.isAllowed = true")
    picker.get_by_role("button", name="Use the camera").click()
    expect(picker.get_by_role("button", name="Take picture")).to_be_focused()
    opened.keyboard.press("Enter")
    expect(picker).to_contain_text("chosen")
    assert one.run().endswith("(24, 32, 3) uint8 [0 3 0] [0 3 0]\n")
    assert opened.evaluate("stream.active") is False


def test_the_notebook_comes_with_its_files_and_runs_on_the_samples(project, opened, tmp_path):
    address = opened.get_by_role("link", name="Jupyter notebook").get_attribute("data-file")
    zipfile.ZipFile(project.site / "posts/own" / address).extractall(tmp_path)
    [path] = tmp_path.rglob("*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    assert "helper" not in cells[0].source
    code = "\n".join(one.source for one in cells[2:7])
    built = " ".join(Cell.at(opened, number).built for number in range(1, 6))
    assert run(sys.executable, "-c", code, cwd=path.parent).split() == built.split()
