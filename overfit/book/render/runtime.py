"""Fetch what the page needs to run code: Pyodide, its NumPy, and the editor."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from overfit.book.read.package import PACKAGE, pack, package_files

# package-lock.json pins the rest. This wheel must suit that Pyodide.
NUMPY = "numpy==2.6.0 --platform=pyemscripten_2026_0_wasm32 --python-version=3.14"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
NEEDED = re.compile(r"(?!.*/tests/).*(\.py$|\.so$|\.dist-info/)")  # 3/5 of the wheel.
SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE = [*SCRIPTS, "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
EDITOR = Path(__file__).with_name("editor.js")
RECIPE = [*sorted(PACKAGE.parent.glob("package*.json")), EDITOR, Path(__file__)]
IN_BROWSER = ["overfit/book/run/draws.py", "overfit/book/run/in_browser.py"]
# In the virtual environment, like all that set-up installs, and named for its recipe.
VERSION = sha256(b"".join(file.read_bytes() for file in RECIPE)).hexdigest()[:12]
FOLDER = Path(sys.prefix) / "share" / f"runtime-{VERSION}"


class Unavailable(Exception):
    """The runtime cannot be had."""


def install(folder: Path = FOLDER) -> None:
    if folder.exists():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        (ready := Path(name, "ready")).mkdir()
        fetch_from_npm(Path(name), ready)
        fetch_numpy(Path(name), ready)
        with suppress(OSError):  # Another build was quicker.
            ready.rename(folder)


def call(scratch: Path, program: str, arguments: str) -> None:
    if not (path := shutil.which(program)):
        raise Unavailable(f"{program} is missing.")
    command = [path, *arguments.split()]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if done.returncode:
        raise Unavailable(f"`{program} {arguments}` failed:\n{done.stderr}")


def fetch_from_npm(scratch: Path, ready: Path) -> None:
    for file in RECIPE:
        shutil.copy(file, scratch)
    # With its usual retries, npm takes over a minute to find that there is no network.
    call(scratch, "npm", "ci --ignore-scripts --no-audit --fetch-retries=1")
    call(scratch, "npm", "run bundle")
    for name in PYODIDE:
        shutil.copy(scratch / "node_modules/pyodide" / name, ready)


def fetch_numpy(scratch: Path, ready: Path) -> None:
    call(scratch, sys.executable, f"-m pip download --no-deps {NUMPY}")
    wheel = next(scratch.glob("*.whl"))
    if sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        raise Unavailable(f"{wheel.name} does not have its pinned hash.")
    with zipfile.ZipFile(wheel) as archive:
        files = {n: archive.read(n) for n in archive.namelist() if NEEDED.match(n)}
    (ready / "numpy.zip").write_bytes(pack(files))


def site_files() -> dict[str, bytes]:
    """The runtime, under names that change with it, and a manifest of them."""
    from_book = {name: (PACKAGE.parent / name).read_bytes() for name in IN_BROWSER}
    package = pack(package_files() | from_book)
    package_name = f"overfit-{sha256(package).hexdigest()[:12]}.zip"
    files = {f"{VERSION}/{file.name}": file.read_bytes() for file in FOLDER.iterdir()}
    editor = files.pop(f"{VERSION}/{EDITOR.name}")
    files[package_name] = package
    manifest = {
        "scripts": [f"{VERSION}/{name}" for name in SCRIPTS],
        "packages": [f"{VERSION}/numpy.zip", package_name],
        "files": (fetched := sorted(n for n in files if not n.endswith(".mjs"))),
        "bytes": sum(len(files[name]) for name in fetched),
    }
    files["manifest.json"] = json.dumps(manifest).encode()
    python = {f"assets/python/{name}": content for name, content in files.items()}
    return python | {"assets/editor.js": editor}
