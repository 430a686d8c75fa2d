"""A warm build must give what a cold one gives, and rerun no more than it has to."""

import os
import shutil
import subprocess
import time
import zipfile
from contextlib import suppress

import psutil
import pytest

from overfit.book.run import jobs
from overfit.book.run.cache import Cache
from tests.book.samples import drawing, lab, sample
from tests.project import MKDOCS, build, copy_project, edit, write


class Project:
    """Two pages whose samples each note, in a diary, that they have been run."""

    def __init__(self, folder):
        self.diary, self.libraries = folder / "diary", folder / "libraries"
        write(
            self.libraries,
            {"paint.py": "TITLE = 'old'", "paint-1.dist-info/RECORD": ""},
        )
        title = "import overfit, paint\nplt.title(f'{overfit.SIGMA} {paint.TITLE}')"
        pages = {
            "index.md": "Some prose.\n\n" + drawing(f"{self.note('figure')}\n{title}"),
            "other.md": sample(f"{self.note('sum')}\nprint(1 + 1)", "2"),
        }
        self.root = copy_project(folder / "project", pages)
        self.environment = {"PYTHONPATH": str(self.libraries)}

    def note(self, name):
        diary = str(self.diary)
        return f"with open({diary!r}, 'a') as diary:\n    print({name!r}, file=diary)"

    def build(self):
        """Return the site's files, and the samples that ran to make them."""
        self.diary.write_text("")
        build(self.root, **self.environment)
        site = self.root / "site"
        files = {
            file.relative_to(site).as_posix(): file.read_bytes()
            for file in site.rglob("*")
            if file.is_file() and "sitemap" not in file.name  # That holds the date.
        }
        return files, sorted(self.diary.read_text().split())

    def build_cold(self):
        shutil.rmtree(self.root / ".cache")
        return self.build()[0]


def edit_the_prose(project):
    edit(project.root / "docs/index.md", "Some prose.", "Other prose,\nand more.")


def edit_a_sample(project):
    edit(project.root / "docs/index.md", "plt.title", "plt.xlabel")


def rename_a_page(project):
    (project.root / "docs/index.md").rename(project.root / "docs/moved.md")


def remove_a_page(project):
    (project.root / "docs/moved.md").unlink()


def edit_the_package(project):
    edit(project.root / "overfit/datasets.py", "SIGMA = 0.3", "SIGMA = 0.75")


def edit_a_lesson_that_no_sample_imports(project):
    edit(project.root / "overfit/trees.py", "import numpy", "import math\nimport numpy")


def upgrade_a_library(project):
    edit(project.libraries / "paint.py", "old", "newer")
    (project.libraries / "paint-1.dist-info").rename(
        project.libraries / "paint-2.dist-info"
    )


def test_after_each_kind_of_change_a_warm_build_equals_a_cold_one(tmp_path):
    project = Project(tmp_path)
    before, _ = project.build()
    for change, reruns in [
        (edit_the_prose, []),
        (edit_a_sample, ["figure"]),
        (edit_the_package, ["figure", "sum"]),
        (upgrade_a_library, ["figure", "sum"]),
        (edit_a_lesson_that_no_sample_imports, []),
        (rename_a_page, []),
        (remove_a_page, []),
    ]:
        change(project)
        warm, ran = project.build()
        assert ran == reruns, change.__name__
        assert warm != before, change.__name__
        assert warm == (before := project.build_cold()), change.__name__


def test_an_edit_to_the_labs_prose_or_another_file_reruns_no_cell(tmp_path):
    project = Project(tmp_path)
    figure = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"
    boosting = (
        "\nfrom sklearn.ensemble import HistGradientBoostingRegressor as Trees\n"
        "trees = Trees(max_iter=1).fit([[0], [1]], [0, 1])"
    )
    cell = f' alt="A dot."\n{project.note("lab")}\n{figure}'
    write(project.root, {"docs/lab.py": lab(cell, boosting)})
    project.environment["OMP_NUM_THREADS"] = ""  # As without make.
    assert "lab" in project.build()[1]
    edit(project.root / "docs/lab.py", "# # Lab", "# # Laboratory")
    write(project.root, {"notes.txt": "Nothing reads this."})
    warm, ran = project.build()
    assert ran == []
    assert b"Laboratory" in warm["lab/index.html"]
    assert warm == project.build_cold()


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_a_build_that_was_killed_halfway_spoils_nothing(tmp_path):
    project, gate = Project(tmp_path), tmp_path / "gate"
    waits = f"while not os.path.exists({str(gate)!r}):\n    time.sleep(0.1)\nprint(1)"
    write(project.root, {"docs/waits.md": sample(f"import os, time\n{waits}", "1")})
    environment = {**os.environ, **project.environment}
    with subprocess.Popen(
        [*MKDOCS, "build"], cwd=project.root, env=environment, start_new_session=True
    ) as doomed:
        while not any((project.root / ".cache").glob("overfit/*")):
            assert doomed.poll() is None
            time.sleep(0.02)
        os.killpg(doomed.pid, 9)
    gate.touch()
    assert project.build()[0] == project.build_cold()


def test_a_result_is_not_kept_if_its_file_changed_while_it_ran(tmp_path):
    write(tmp_path, {"docs/index.md": "", "table.csv": "old"})
    cache = Cache(tmp_path)
    os.utime(tmp_path / "table.csv", (cache.opened + 1,) * 2)
    cache.remember("job", ["table.csv"], "result")
    assert Cache(tmp_path).recall("job") is None


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("docs/table.csv", "print(Path('table.csv').read_text())"),
        ("data/table.csv", "print(Path('../data/table.csv').read_text())"),
        ("docs/other.md", "print(Path('other.md').read_text())"),
        ("size.py", "sys.path.append('..'); import size; print(size.SIZE)"),
        ("table.csv", "os.system('cat ../table.csv; echo')"),
    ],
)
def test_a_change_to_any_file_that_a_sample_read_is_seen(check, file, code):
    page = sample(f"import os, sys\nfrom pathlib import Path\n{code}", "1")
    start = "SIZE = " if file.endswith(".py") else ""
    assert check(page, **{file: f"{start}1"}) == []
    [problem] = check(page, **{file: f"{start}11"})
    assert "does not show what this sample prints" in problem


def test_a_file_that_appears_in_a_listed_folder_is_seen(check):
    page = sample("import os\nprint(len(os.listdir('../data')))", "1")
    assert check(page, **{"data/a.csv": ""}) == []
    assert check(page, **{"data/b.csv": ""}) != []


def test_data_and_modules_at_any_depth_are_seen_and_shipped(tmp_path):
    read = "Path(overfit.__file__).with_name('data.csv').read_text()"
    code = f"import overfit.deep.er\nfrom pathlib import Path\nprint({read})"
    cell = "\nimport helper\nprint('says', helper.WORD)"
    root = copy_project(tmp_path, {"index.md": sample(code, "1"), "lab.py": lab(cell)})
    files = {"overfit/data.csv": "1", "overfit/deep/er.py": "", "helper.py": "WORD = 1"}
    write(root, files)
    build(root)
    shipped = zipfile.ZipFile(root / "site/overfitting.zip").namelist()
    assert {"overfitting/overfit/data.csv", "overfitting/overfit/deep/er.py"} < {
        *shipped
    }
    write(root, {"helper.py": "WORD = 22"})
    build(root)
    assert "says 22" in (root / "site/lab/index.html").read_text("utf-8")
    write(root, {"overfit/data.csv": "2"})
    assert "index.md:1: the page does not show" in build(root, check=False)


@pytest.mark.parametrize("damage", ["", "{}", "\n[]", "é", None])
def test_a_damaged_entry_is_computed_again(check, tmp_path, damage):
    page = sample("print(6 * 7)", "42")
    assert check(page) == []
    [entry] = (tmp_path / ".cache/overfit").iterdir()
    changed = entry.read_text().replace('"42', '"43')
    entry.write_text(changed if damage is None else damage)
    assert check(page) == []


def test_only_our_own_unused_entries_are_forgotten(tmp_path):
    write(
        tmp_path, {"docs/index.md": "", ".cache/theirs": "", ".cache/overfit/a/b": ""}
    )
    cache = Cache(tmp_path)
    for name in ["old", "used"]:
        cache.remember(name, [], name)
    for path in (tmp_path / ".cache").rglob("*"):
        os.utime(path, (0, 0))
    assert cache.recall("used") == "used"
    cache.forget_unused()
    assert (cache.recall("used"), cache.recall("old")) == ("used", None)
    assert (tmp_path / ".cache/theirs").exists()


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("ending", ["print(1)", "time.sleep(60)"])
def test_nothing_that_a_sample_starts_outlives_it(tmp_path, tmp_path_factory, ending):
    record = tmp_path_factory.mktemp("outside") / "pids"
    code = (
        "import multiprocessing, pathlib, time, warnings\n"
        "warnings.simplefilter('ignore')\n"
        "pool = multiprocessing.Pool(2)\npool.map_async(time.sleep, [60, 60])\n"
        "pids = [str(child.pid) for child in multiprocessing.active_children()]\n"
        f"pathlib.Path({str(record)!r}).write_text(' '.join(pids))\n{ending}"
    )
    write(tmp_path, {"docs/index.md": ""})
    jobs.run(
        [jobs.Job("overfit.book.run.samples:run_sample", code, seconds=6)], tmp_path
    )
    pids = [int(pid) for pid in record.read_text().split()]
    assert len(pids) == 2
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            deadline = time.monotonic() + 20
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.05)
