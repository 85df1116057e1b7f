"""The project installs: through HACS, from a wheel and from a git URL."""

import json
import shutil
import site
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
INTEGRATION = ROOT / "custom_components" / "multiresident"
MANIFEST = json.loads((INTEGRATION / "manifest.json").read_text())
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """Make a git repository of the files that a commit of this checkout would hold."""
    folder = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "--message", "Test")):
        run(*git, *step, cwd=folder)
    return folder


def wheel(repository):
    run(find_uv_bin(), "build", "--wheel", "--python", sys.executable, cwd=repository)
    return next((repository / "dist").glob("*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_command_works_outside_the_checkout(source, repository, tmp_path):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    run(uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    run(uv, "pip", "install", "--python", venv, "--no-deps", source(repository), cwd=tmp_path)
    shutil.rmtree(repository)
    # Borrowed dependencies save a download. The checkout's own editable install does not come
    # with them, since Python reads no .pth file in a folder that a .pth file names.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])

    command = venv / "bin" / "multiresident"
    run(command, "simulate", "home", "--days", "1", cwd=tmp_path)
    files = ("home/home.yaml", "home/history.csv", "--timeline", "timeline.csv")
    run(command, "replay", *files, cwd=tmp_path)

    assert ",sleeping," in (tmp_path / "timeline.csv").read_text()
    assert (packages / "multiresident_engine/activity/shipped.onnx").is_file()
    assert (packages / "multiresident_engine/parameters.json").is_file()


def test_the_manifest_is_as_hacs_wants_it():
    domain, name, *rest = MANIFEST
    assert (domain, name, rest) == ("domain", "name", sorted(rest))
    assert {"codeowners", "documentation", "iot_class", "issue_tracker", "version"} <= set(rest)
    assert json.loads((ROOT / "hacs.json").read_text())["name"] == MANIFEST["name"]


def test_the_integration_and_the_command_are_one_release():
    assert MANIFEST["version"] == PROJECT["version"]
    assert MANIFEST["documentation"] == PROJECT["urls"]["Homepage"]


@pytest.mark.parametrize(("name", "pixels"), [("icon.png", 256), ("icon@2x.png", 512)])
def test_the_icon_has_the_size_of_a_brand_icon(name, pixels):
    with Image.open(INTEGRATION / "brand" / name) as icon:
        assert icon.size == (pixels, pixels)
