"""The speaker notes, the time they add up to, and the reading page that is made of them."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.site.deck import FOLDER, FROM_DISK, READING, Deck
from tools.paths import ROOT

OUTLINE = """Reveal.getSlides()
    .filter(slide => !["title-slide", "announcements"].includes(slide.id))
    .map(slide => {
        const texts = selector => [...slide.querySelectorAll(selector)]
            .map(part => part.textContent.replace(/\\s+/g, " "));
        return {
            id: slide.id,
            act: slide.dataset.act,
            question: slide.matches(".question"),
            staged: Boolean(slide.querySelector(".bn-stage")),
            timing: texts(".notes .timing").join(),
            prose: texts(".notes > p:not(.timing)"),
            cues: texts(".notes .cue"),
            answers: texts(".notes .answer"),
        };
    })"""


@pytest.fixture(scope="module")
def slides(visit_once):
    return Deck(visit_once).page.evaluate(OUTLINE)


def minutes(slides):
    return sum(float(re.match(r"([\d.]+) min", slide["timing"])[1]) for slide in slides)


def clock(total):
    return "{}:{:02}".format(*divmod(round(60 * total), 60))


def short_cut(slides):
    return [slide for slide in slides if "Skip" not in slide["timing"]]


def test_the_acts_are_in_order_and_no_two_slides_share_an_address(slides):
    acts = [int(slide["act"]) for slide in slides if slide["act"]]
    assert acts == sorted(set(acts))
    assert len({slide["id"] for slide in slides}) == len(slides)


def test_every_slide_says_what_to_say_and_do_and_for_how_long(slides):
    assert [s["id"] for s in slides if len(" ".join(s["prose"]).split()) < 15] == []
    assert [s["id"] for s in slides if s["staged"] and not s["cues"]] == []
    assert [s["id"] for s in slides if s["question"] and not s["answers"]] == []
    assert [s["id"] for s in slides if not minutes([s])] == []


def test_the_notes_add_up_and_fit_a_long_class_and_a_short_one(slides):
    assert minutes(slides) <= 68
    assert minutes(short_cut(slides)) <= 45
    for count, slide in enumerate(slides, 1):
        assert f"Move on at {clock(minutes(slides[:count]))}." in slide["timing"]
        for short in re.findall(r"short class, at ([\d:]+)", slide["timing"]):
            assert short == clock(minutes(short_cut(slides[:count])))


def test_no_question_loses_its_answer_in_the_short_class(slides):
    for slide, following in pairwise(slides):
        if slide["question"] and "Skip" in following["timing"]:
            assert "Skip" in slide["timing"], slide["id"]


def test_the_short_cut_leaves_out_the_slides_marked_to_skip(visit, slides):
    deck = Deck(visit, f"{FROM_DISK}?short")
    short = deck.page.evaluate(OUTLINE)
    assert [slide["id"] for slide in short] == [slide["id"] for slide in short_cut(slides)]
    assert f"Move on at {clock(minutes(short))}." in short[-1]["timing"]
    assert [slide["id"] for slide in short if "short class" in slide["timing"]] == []


@pytest.mark.slow
def test_the_address_of_a_slide_that_left_the_deck_leads_to_the_reading_page(visit, slides):
    page = visit(READING, java_script_enabled=False)
    source = "".join(path.read_text("utf-8") for path in (ROOT / FOLDER).glob("_*.qmd"))
    left = re.findall(r"\{#([\w-]+)[^}]* \.reading-only", source)
    assert [one for one in left if not page.locator(f"section#{one}").count()] == []
    assert {slide["id"] for slide in slides}.isdisjoint(left)
    for slide, stage in zip(left, ["", "/0"], strict=False):
        page = visit(f"{FROM_DISK}#/{slide}{stage}")
        page.wait_for_url(f"**/reading.html#{slide}")
        expect(page.locator(f"#{slide} > :is(h2, h3)")).to_be_in_viewport()


def test_the_reading_page_has_the_notes_as_its_text_without_the_stage_directions(visit, slides):
    page = visit(READING)
    text = " ".join(page.text_content("main").split())
    for slide in slides:
        assert page.locator(f"section#{slide['id']}").count() == 1
        assert [words for words in slide["prose"] if words.strip() not in text] == []
        assert [cue for cue in slide["cues"] if cue.strip().removeprefix("Do: ") in text] == []
    assert "Move on at" not in text
    for slide in [slide for slide in slides if slide["answers"]][:1]:
        answer = page.locator(f"#{slide['id']} details.answer").first
        expect(answer.locator("p").first).to_be_hidden()
        answer.locator("summary").click()
        expect(answer.locator("p").first).to_be_visible()


def test_without_scripts_the_reading_page_keeps_its_text_and_descriptions(visit):
    page = visit(READING, java_script_enabled=False)
    for part in ("main .bn-description", "main .katex-html", "main li"):
        page.locator(part).filter(visible=True).first.scroll_into_view_if_needed()
        expect(page.locator(part).filter(visible=True).first).to_be_in_viewport()
