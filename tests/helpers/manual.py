"""The pages of the manual, and the code in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "examples/README.md"]
PAGES += sorted(ROOT.glob("docs/**/*.md"))
TUTORIAL = sorted(ROOT.glob("docs/tutorial/*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def title(page):
    return page.relative_to(ROOT).as_posix()


def file_name(code):
    """The name that a block gives itself in a first line of `# name.py`, or else None."""
    named = re.match(r"# (\S+\.(?:py|yaml|csv))\s", code)
    return named and named[1]


def blocks(page, language):
    return [code for kind, code in BLOCK.findall(page.read_text("utf-8")) if kind == language]


def spans(page):
    """What is written as code within the prose and the tables."""
    return re.findall(r"`([^`]+)`", BLOCK.sub("", page.read_text("utf-8")))


def save(page):
    """Writes a page's YAML and CSV blocks into the current folder. Returns the former's paths."""
    for text in filter(file_name, blocks(page, "csv")):
        Path(file_name(text)).write_text(text, "utf-8")
    paths = []
    for index, text in enumerate(blocks(page, "yaml")):
        paths.append(Path(file_name(text) or f"block_{index}.yaml"))
        paths[-1].write_text(text, "utf-8")
    return paths
