import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md"), CHECKOUT / "fuzz/README.md"]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = (CHECKOUT / "README.md").read_text()
    pages = (page.relative_to(CHECKOUT) for page in CHECKOUT.glob("docs/**/*.md"))
    assert [page for page in pages if f"({page})" not in readme] == []
