import pytest
from basisnet.figures.ordinary import as_html

from basisnet.site.links import outside_requests

AWAY = "https://example.org/a"


def requests_of(markup, folder):
    (folder / "page.html").write_text(markup, encoding="utf-8")
    return list(outside_requests(folder, [folder / "page.html"]))


@pytest.mark.parametrize(
    "markup",
    [
        f'<script src="{AWAY}"></script>',
        '<img src="//example.org/a">',
        f'<img src="a.png" srcset="a.png 1x, {AWAY} 2x">',
        f'<link rel="stylesheet" href="{AWAY}">',
        f'<iframe data-src="{AWAY}"></iframe>',
        f'<section data-background-image="{AWAY}">',
        f'<p style="background: url({AWAY})">',
        f"<style>@import '{AWAY}';</style>",
        f'<script type="module">import "{AWAY}"</script>',
        f"<iframe srcdoc='<script src=\"{AWAY}\"></script>'></iframe>",
        as_html({"layout": {"images": [{"source": AWAY}]}}),
        as_html({"data": [{"type": "scattermap"}], "layout": {"map": {"style": "basic"}}}),
    ],
    ids=range(12),
)
def test_a_request_to_another_host_is_found(markup, tmp_path):
    [problem] = requests_of(markup, tmp_path)
    assert "from another host" in problem


def test_naming_another_host_is_no_request(tmp_path):
    markup = f'<a href="{AWAY}">{AWAY}</a><link rel="canonical" href="{AWAY}"><code>"{AWAY}"</code>'
    assert requests_of(markup, tmp_path) == []
