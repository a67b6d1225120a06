"""Time how soon an edit shows, against a bare Quarto website with the same small post.

Run with `python -m benchmarks.render`, after `make site`, with no preview running. It adds a post
and edits the lecture for a moment.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from basisnet.site.browser import chromium
from tools.paths import PYTHON, ROOT, VENV

ROUNDS, EDITS = 5, 3
PORT = 4719
QUARTO = VENV / "bin/quarto"
POST = "posts/a-trial/index.qmd"
TEXT = "---\ntitle: A trial\n---\n\n```{{python}}\n#| echo: true\nprint({})\n```\n"
LECTURE = "lectures/what-neural-networks-learn"


def seconds_for_a_post(project: Path, *flags: str) -> float:
    (project / POST).parent.mkdir(parents=True, exist_ok=True)
    (project / POST).write_text(TEXT.format(start := time.time()))
    variables = os.environ | {"QUARTO_PYTHON": str(PYTHON)}
    subprocess.run(
        [QUARTO, "render", POST, "--quiet", *flags], cwd=project, env=variables, check=True
    )
    return time.time() - start


def seconds_for_a_word() -> list[float]:
    """The times from saving an included file until the browser has the slides with the new word."""
    act, times = ROOT / LECTURE / "_acts.qmd", []
    original = act.read_text("utf-8")
    command: list[str | Path] = [QUARTO, "preview", "--no-browser", "--port", str(PORT)]
    with subprocess.Popen(
        command, cwd=ROOT, stderr=subprocess.PIPE, text=True, process_group=0
    ) as preview:
        try:
            next(line for line in preview.stderr or [] if "Browse at" in line)
            with chromium() as browser:
                page = browser.new_page()
                page.goto(f"http://127.0.0.1:{PORT}/{LECTURE}/", timeout=600_000)
                for number in range(EDITS):
                    page.wait_for_load_state("networkidle")
                    start = time.time()
                    act.write_text(f"{original}\n\n## New {{#new-{number}}}\n", "utf-8")
                    page.wait_for_selector(f"#new-{number}", state="attached", timeout=60_000)
                    times.append(time.time() - start)
        finally:
            os.killpg(preview.pid, signal.SIGTERM)
            act.write_text(original, "utf-8")
    return times


def compare_posts(bare_site: Path, kernel: str, *flags: str) -> float:
    """Prints the times in both sites, and returns that in the bare one."""
    projects = [bare_site, ROOT]
    _, *rounds = [[seconds_for_a_post(one, *flags) for one in projects] for _ in range(1 + ROUNDS)]
    bare, ours = map(median, zip(*rounds, strict=True))
    # The ratios are taken round by round, since a machine's speed can change between rounds.
    ratios = sorted(here / there for there, here in rounds)
    spread = f"from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(
        f"{kernel} kernel: {ours:.1f} s against {bare:.1f} s, ratio {median(ratios):.2f}, {spread}"
    )
    return bare


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "_quarto.yml").write_text("project: {type: website}\n")
        try:
            bare = compare_posts(Path(folder), "Cold", "--no-execute-daemon")
            compare_posts(Path(folder), "Warm", "--execute-daemon", "60")
        finally:
            for root in (ROOT, ROOT / "_site"):
                shutil.rmtree((root / POST).parent, ignore_errors=True)
    word = median(seconds_for_a_word())
    print(f"A word: {word:.1f} s, ratio {word / bare:.2f}")


if __name__ == "__main__":
    main()
