import json
import re

import jsonschema
import pytest
from ruamel.yaml import YAML

from docs.generate import DOCS, generated
from tests.support.projects import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(DOCS.rglob("*.md"))]


def test_generated_parts_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m docs.generate"


def test_the_json_schema_takes_the_examples_and_refuses_a_typo():
    schema = json.loads((DOCS / "schema" / "blueprint.schema.json").read_text("utf-8"))
    examples = [YAML(typ="safe").load(path) for path in (REPOSITORY / "blueprints").glob("*.yaml")]
    assert examples
    for example in examples:
        jsonschema.validate(example, schema)
    examples[0]["pieces"][0]["tagret"] = "x"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(examples[0], schema)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
