import re
from pathlib import Path

from tourkg.schema.page import schema_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_schema_page_is_current():
    assert (ROOT / "docs/schema.md").read_text(encoding="utf-8") == schema_page()


def test_links_between_pages_hold():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
