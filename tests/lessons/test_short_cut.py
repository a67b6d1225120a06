"""The short cut stands alone: its slides and notes lean on no slide that it skips."""

import re

import pytest

from tools.paths import ROOT

LECTURE = ROOT / "lectures/what-neural-networks-learn"
PARTS = re.findall(r"include (\S+)", (LECTURE / "_acts.qmd").read_text("utf-8"))
TEXT = "".join((LECTURE / part).read_text("utf-8") for part in PARTS)
KEPT = [
    " ".join(slide.split())
    for slide in re.split(r"^(?=##? )", re.sub(r"(?s)```.*?```", "", TEXT), flags=re.MULTILINE)
    if not re.search("[.](optional|reading-only)", slide.partition("\n")[0])
]


def first_use_without(introduction, use, slides):
    first = next((slide for slide in slides if re.search(use, slide)), None)
    return None if first is None or re.search(introduction, first) else first


@pytest.mark.parametrize(
    ("use", "introduction"),
    [
        (r"successes\(", "random starts"),
        ("penalty", "penalty on the squares of the weights"),
        ("XOR", "XOR, four blobs"),
        ("autoencoder", "a network trained to squeeze"),
        ("linear program", "as a linear program can check"),
        ("that idea|an experiment", "vary in only a few ways"),
        (r"\bdigits?\b", "handwritten digit"),
        ("L-BFGS", "L-BFGS, a refinement"),
        (r"\btanh\b", "tanh, an S-shaped curve"),
        ("Gaussian", "is the Gaussian, or RBF"),
        (r"\bprobe\b", r"called a \*\*linear probe"),
        (r"\bdial\b", "is a dial"),
    ],
)
def test_the_first_slide_to_use_an_idea_introduces_it(use, introduction):
    assert first_use_without(introduction, use, KEPT) is None


def test_the_check_notices_a_lost_introduction_and_allows_an_idea_to_go_altogether():
    slides = ["A probe is a linear model.", "The probe wins."]
    assert first_use_without("is a linear", "probe", slides[1:]) == "The probe wins."
    assert first_use_without("is a linear", "probe", slides) is None
    assert first_use_without("is a linear", "probe", ["Trees win."]) is None
    assert any(slide.startswith("## ") for slide in KEPT)
