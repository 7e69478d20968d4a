import re
import runpy

from tracker.resources import MANUAL
from tracker.ui.manual import PAGES

ROOT = MANUAL.parent


def test_the_schemas_and_the_table_of_keys_are_up_to_date():
    for path, text in runpy.run_path(str(ROOT / "scripts" / "generate_docs.py"))["generated"]().items():
        assert path.read_text("utf-8") == text, "run scripts/generate_docs.py"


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
