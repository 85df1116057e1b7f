"""What holds for every blueprint."""

from urllib.parse import quote

import pytest
from homeassistant.util.yaml import load_yaml

from custom_components.multiresident.engine.home import Activity

from .conftest import BLUEPRINTS


@pytest.mark.parametrize("path", sorted(BLUEPRINTS.iterdir()), ids=lambda path: path.stem)
def test_the_docs_have_its_import_link(path):
    source = load_yaml(path)["blueprint"]["source_url"]
    assert source.endswith(f"/blueprints/{path.name}")
    docs = "".join(page.read_text("utf-8") for page in (BLUEPRINTS.parent / "docs").glob("*.md"))
    assert f"blueprint_import/?blueprint_url={quote(source, safe=':/')})" in docs


def test_every_activity_can_be_chosen():
    inputs = load_yaml(BLUEPRINTS / "activity_actions.yaml")["blueprint"]["input"]
    options = inputs["activity"]["selector"]["select"]["options"]
    assert {option["value"] for option in options} == set(Activity)
