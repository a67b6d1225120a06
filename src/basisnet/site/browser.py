"""A headless Chromium, and a local server that gives it the rendered site at its own path."""

import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from basisnet.site.address import site_path

FLAGS = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # WebGL runs in software, so that 3-D figures draw on a machine with no graphics card.
    "--use-gl=angle",
    "--use-angle=swiftshader-webgl",
    "--enable-unsafe-swiftshader",
    # Everything but WebGL is quicker without an emulated graphics card.
    "--disable-gpu-rasterization",
    "--disable-gpu-compositing",
    "--font-render-hinting=none",  # Hinting spaces letters unevenly, in the PDFs too.
]


@contextmanager
def serve(site: Path) -> Iterator[str]:
    """Serve `site` on this machine alone, under the path it was built for, and give its address."""
    prefix = site_path(site)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(site)
            return (
                super().translate_path(path[len(prefix) - 1 :]) if path.startswith(prefix) else ""
            )

        def log_message(self, format: str, *args: object) -> None:
            """Stay quiet."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


def find_chromium() -> str | None:
    """Find `$CHROMIUM`, or a browser on the PATH. Given None, Playwright uses its own."""
    if chosen := os.environ.get("CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise SystemExit(f"CHROMIUM is {chosen!r}, which is not a program")
    names = ["chromium-headless-shell", "google-chrome", "chromium", "chromium-browser"]
    for path in filter(None, map(shutil.which, names)):
        # Ubuntu's browser packages hold a stub, which only asks for a snap.
        if subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    return None


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    program = find_chromium()
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags]) as browser,
    ):
        yield browser
