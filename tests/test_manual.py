import inspect
import json
import re
import runpy

from tracker.resources import MANUAL
from tracker.ui.manual import PAGES

ROOT = MANUAL.parent


def levelled(part):
    """Versions of msgspec differ in the order of keys and of alternatives, and in indenting docstrings."""
    if isinstance(part.get("anyOf"), list):
        part["anyOf"].sort(key=lambda each: json.dumps(each, sort_keys=True))
    if isinstance(part.get("description"), str):
        part["description"] = inspect.cleandoc(part["description"])
    return part


def meaning(path, text):
    return json.loads(text, object_hook=levelled) if path.suffix == ".json" else text


def test_the_schemas_and_the_table_of_keys_are_up_to_date():
    for path, text in runpy.run_path(str(ROOT / "scripts" / "generate_docs.py"))["generated"]().items():
        assert meaning(path, path.read_text("utf-8")) == meaning(path, text), "run scripts/generate_docs.py"


def test_every_page_is_in_the_window_and_in_the_readme():
    pages = {path.stem for path in MANUAL.glob("*.md")}
    assert (
        set(PAGES)
        == pages
        == set(re.findall(r"\(docs/([\w-]+)\.md\)", (ROOT / "README.md").read_text("utf-8")))
    )


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *MANUAL.glob("*.md")):
        for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
