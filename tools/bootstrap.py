"""Install all that the build needs, and bundle the scripts: `python3 tools/bootstrap.py`.

Runs on a bare Python, so it imports nothing outside the standard library. Each step leaves a
stamp only once it has finished: an interrupted step is done again, a finished one is skipped.
"""

import argparse
import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Before anything that an older Python would trip on. The newest is the last with the pins' wheels.
if not (3, 11) <= sys.version_info[:2] <= (3, 14):
    sys.exit(
        f"basisnet is built with Python 3.11 to 3.14, and this is {platform.python_version()}. "
        "Name another: PYTHON=python3.12 make site"
    )

ROOT = Path(__file__).resolve().parents[1]
# Quarto walks every file of a project, but follows no link. So these three are links, to a folder
# of this checkout's own in the user's cache.
VENV, TOOLS, NODE_MODULES = LINKS = ROOT / ".venv", ROOT / ".tools", ROOT / "node_modules"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = CACHE / "basisnet" / f"{ROOT.name}-{hashlib.sha256(bytes(ROOT)).hexdigest()[:8]}"
PYTHON = VENV / "bin" / "python"
CONDA = TOOLS / "conda"
BROWSER_NUMPY = TOOLS / "browser-numpy"
MODELS = TOOLS / "models"
MODELS_PYTHON = MODELS / "bin" / "python"
PIP_INSTALL = ["-m", "pip", "install", "--quiet", "--no-compile"]  # most modules are never used
EXTENSION = ROOT / "_extensions" / "basisnet"
SITE = ROOT / "_site"
RESULTS = ROOT / ".quarto" / "basisnet" / "results"
BUNDLED_FROM = [
    *("_extensions/basisnet/runtime/**/*.js", "_extensions/basisnet/theme/*.css", "lab/**/*.js"),
    *("tools/bundle.*", "tools/plotly_theme.py", "package-lock.json"),
    *("src/basisnet/figures/palette.py", "src/basisnet/figures/plots.py"),
]

# From conda-forge. Quarto's recipe leaves dart-sass and esbuild open, so they are pinned here.
QUARTO_PINS = ["quarto ==1.9.38", "dart-sass ==1.100.0", "esbuild ==0.28.0"]
OTHER_PINS = ["nodejs ==22.22.3", "actionlint ==1.7.12", "geckodriver ==0.37.1"]
# V8's defaults suit a program that runs for longer. These take a tenth off Quarto's own time.
V8_OPTIONS = (
    "--max-opt=2,--single-threaded-gc,--initial-old-space-size=512,--min-semi-space-size=16"
)
# For live cells. The platform and the Python are those of the Pyodide in package.json.
BROWSER_NUMPY_PIN = "numpy==2.6.0 --platform=pyemscripten_2026_0_wasm32 --python-version=3.14"
# Debian's packages, with the programs that show each to be there.
OTHER_BROWSERS = {
    "firefox-esr": ["firefox-esr", "firefox"],
    "webkit2gtk-driver": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
}


def run(*command: str | Path, **variables: str) -> None:
    path = os.pathsep.join([str(VENV / "bin"), os.environ.get("PATH", "")])
    subprocess.run(command, cwd=ROOT, env={**os.environ, "PATH": path, **variables}, check=True)


def write_if_changed(path: Path, text: str) -> None:
    """Rewriting an unchanged file would disturb a render that uses it, or set off a preview's."""
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def link_to_home() -> None:
    for link in LINKS:
        target = HOME / link.name.lstrip(".")
        target.mkdir(parents=True, exist_ok=True)
        if link.is_symlink() and link.readlink() != target:  # the checkout was moved or copied
            link.unlink()
        if not link.is_symlink():
            shutil.rmtree(link, ignore_errors=True)  # version 0.2 installed there
            link.symlink_to(target)


def once(folder: Path, pins: str, install: Callable[[], None]) -> None:
    """Install into an emptied `folder`, unless it was finished from the same pins."""
    stamp, digest = folder / ".installed", hashlib.sha256(pins.encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Making {folder.relative_to(ROOT)}", flush=True)
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder.resolve(), ignore_errors=True)
    folder.resolve().mkdir(parents=True)
    install()
    stamp.write_text(digest)


def text_of(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return "".join(path.read_text("utf-8") for path in paths if "built" not in path.parts[-2:])


def install_python_packages() -> None:
    # The interpreter behind a virtual environment outlives the removal of that environment.
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    python = Path(sys.base_prefix, "bin", version) if sys.prefix != sys.base_prefix else None
    run(python or sys.executable, "-m", "venv", VENV.resolve())
    run(PYTHON, *PIP_INSTALL, "--constraint=requirements.txt", "pip")  # Python's own is slower
    run(PYTHON, *PIP_INSTALL, "--requirement=requirements.txt")


def install_basisnet() -> None:
    run(PYTHON, *PIP_INSTALL, "--no-deps", "--no-build-isolation", "-e", ".")
    [packages] = VENV.glob("lib/python*/site-packages")
    (packages / "basisnet_tools.pth").write_text(f"{ROOT}\n")  # the API reference imports `tools`


def install_model_packages() -> None:
    """An environment that sees all of `.venv` and adds PyTorch, so the site's own stays light."""
    run(PYTHON, "-m", "venv", "--without-pip", MODELS)
    [own], [shared] = (home.glob("lib/python*/site-packages") for home in (MODELS, VENV))
    (own / "shared.pth").write_text(f"import site; site.addsitedir({str(shared)!a})\n")
    pins = ["--requirement=requirements-models.txt", "--constraint=requirements.txt"]
    if os.environ.get("UV_TORCH_BACKEND"):  # uv knows where each of PyTorch's builds is
        run("uv", "pip", "install", "--quiet", "--python", MODELS_PYTHON, *pins)
    else:
        run(MODELS_PYTHON, *PIP_INSTALL, *pins)


def download_browser_numpy() -> None:
    download = ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    run(PYTHON, *download, "--dest", BROWSER_NUMPY, *BROWSER_NUMPY_PIN.split())


def install_npm_packages() -> None:
    for name in ("package.json", "package-lock.json", ".npmrc"):
        shutil.copy(ROOT / name, HOME)
    quietly = ["--no-audit", "--no-fund", "--loglevel=error"]
    run("npm", "ci", "--ignore-scripts", "--prefix", HOME, *quietly)


def write_launchers(own_quarto: str | None) -> None:
    """Put the conda programs in `.venv/bin`, so that activating one environment is enough.

    conda's own activation scripts leave paths unquoted, and so break on a path with a space.
    """
    library_suffix = "dylib" if sys.platform == "darwin" else "so"
    quarto_parts = {
        "QUARTO_DENO": "bin/deno",
        "QUARTO_DENO_DOM": f"lib/deno_dom.{library_suffix}",
        "QUARTO_PANDOC": "bin/pandoc",
        "QUARTO_ESBUILD": "bin/esbuild",
        "QUARTO_TYPST": "bin/typst",
        "QUARTO_DART_SASS": "bin/sass",
        "QUARTO_SHARE_PATH": "share/quarto",
    }
    for program in ["quarto", "node", "npm", "actionlint"]:
        own = own_quarto if program == "quarto" else None
        parts = quarto_parts if program == "quarto" and not own else {}
        lines = [f"export {name}={shlex.quote(str(CONDA / part))}" for name, part in parts.items()]
        if parts:
            lines.append(f"export QUARTO_DENO_V8_OPTIONS=${{QUARTO_DENO_V8_OPTIONS-{V8_OPTIONS}}}")
        lines.append(f'exec {shlex.quote(own or str(CONDA / "bin" / program))} "$@"')
        launcher = VENV / "bin" / program
        write_if_changed(launcher, "\n".join(["#!/bin/sh", *lines, ""]))
        launcher.chmod(0o755)
    # Any Quarto reads this file, so a user's own finds the project's Python too.
    write_if_changed(ROOT / "_environment.local", f"QUARTO_PYTHON='{PYTHON}'\n")


def check_machine() -> None:
    if platform.system() not in ("Linux", "Darwin"):
        sys.exit("basisnet is built on Linux or macOS. On Windows, use WSL.")
    if not (VENV / ".installed").exists() and not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python cannot make an environment. On Debian or Ubuntu, add python3-venv.")


def own_quarto() -> str | None:
    """The Quarto that `$QUARTO` names or, where conda-forge has none, the user's own."""
    chosen = os.environ.get("QUARTO")
    if chosen:
        found = shutil.which(chosen) or sys.exit(f"QUARTO is {chosen!r}, which is not a program")
        return str(Path(found).absolute())
    if platform.system() == "Darwin" or platform.machine() == "x86_64":
        return None
    # The first is set when Quarto itself is running this. The project's launcher does not count.
    folders = [os.environ.get("QUARTO_BIN_PATH", ""), *os.get_exec_path()]
    path = os.pathsep.join(one for one in folders if Path(one).resolve() != VENV.resolve() / "bin")
    return shutil.which("quarto", path=path) or sys.exit(
        f"conda-forge has no Quarto for Linux on {platform.machine()}. Install Quarto 1.9 or later "
        "yourself, and put it on the PATH or name it in QUARTO."
    )


def is_root_on_debian() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    return platform.freedesktop_os_release()["ID"] == "debian"


def install_from_debian(packages: list[str]) -> None:
    run("apt-get", "update", "-qq")
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
    run(*install, *packages, DEBIAN_FRONTEND="noninteractive")


def install_chromium() -> None:
    find = "from basisnet.site.browser import find_chromium; print(find_chromium() or '')"
    if subprocess.check_output([PYTHON, "-c", find]).strip():
        return
    if is_root_on_debian():
        install_from_debian(["chromium-headless-shell", "fonts-dejavu-core"])
        return
    libraries = ["--with-deps"] * bool(os.geteuid() == 0 and shutil.which("apt-get"))
    run(PYTHON, "-m", "playwright", "install", *libraries, "--only-shell", "chromium")


def install_other_browsers() -> None:
    missing = [one for one, names in OTHER_BROWSERS.items() if not any(map(shutil.which, names))]
    if missing and not is_root_on_debian():
        sys.exit(
            "The slow tests drive Firefox and WebKitGTK, on Linux. Install what these packages of "
            f"Debian's hold, and run this again: {' '.join(missing)}"
        )
    if missing:
        install_from_debian([*missing, "libgl1-mesa-dri", "libegl1", "libgles2"])  # for WebGL


def install_browsers(chromium: bool, others: bool) -> None:
    if chromium:
        install_chromium()
    if others:
        install_other_browsers()


def install_programs_and_scripts(own_quarto: str | None) -> None:
    once(BROWSER_NUMPY, BROWSER_NUMPY_PIN, download_browser_numpy)
    # Another Quarto may render with ours left in place, but not the other way round.
    has_quarto = (CONDA / "bin" / "quarto").exists()
    pins = OTHER_PINS + QUARTO_PINS * (has_quarto or not own_quarto)
    conda: list[str | Path] = [PYTHON, "tools/install_conda.py", CONDA.resolve(), *pins]
    once(CONDA, " ".join(pins), lambda: run(*conda))
    write_launchers(own_quarto)
    once(NODE_MODULES, text_of("package-lock.json"), install_npm_packages)
    bundled = text_of(*BUNDLED_FROM) + BROWSER_NUMPY_PIN
    once(EXTENSION / "built", bundled, lambda: run(PYTHON, "-m", "tools.bundle"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true", help="also find or install Chromium")
    parser.add_argument("--other-browsers", action="store_true", help="and Firefox and WebKit")
    parser.add_argument("--models", action="store_true", help="also PyTorch and transformers")
    wanted = parser.parse_args()
    check_machine()
    quarto = own_quarto()
    try:
        link_to_home()
        once(VENV, text_of("requirements.txt"), install_python_packages)
        once(VENV / "editable", text_of("pyproject.toml"), install_basisnet)
        with ThreadPoolExecutor() as pool:  # each spends much of its time waiting for a download
            steps = [pool.submit(install_programs_and_scripts, quarto)]
            steps.append(pool.submit(install_browsers, wanted.browser, wanted.other_browsers))
            if wanted.models:
                pins = text_of("requirements*.txt")
                steps.append(pool.submit(once, MODELS, pins, install_model_packages))
        for step in steps:
            step.result()
    except subprocess.CalledProcessError as error:
        command = shlex.join(map(str, error.cmd))
        sys.exit(f"Set-up stopped because this failed: {command}\nIt is safe to run again.")


if __name__ == "__main__":
    main()
