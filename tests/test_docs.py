"""The docs' code runs, their YAML loads, and their links lead somewhere.

A page's Python blocks run in order in one namespace, and then its `test_` functions are called.
A YAML block that opens with `# name.yaml` is saved under that name for the other blocks.
A window is hidden, and runs for a moment; a test that takes a `window` is given a hidden one.
"""

import inspect
import re
import shutil
from pathlib import Path

import esper
import pytest
import soundfile
import xodr
import yaml
from PIL import Image

import jounce
from jounce.components import Mount
from jounce.engine.assets import files
from manual import PAGES, ROOT, TUTORIAL, blocks, save, spans, title
from reference.pages import PAGES as GENERATED

# The tutorial and the recipe have tests of their own, and a generated page has only signatures.
EXAMPLES = [page for page in PAGES if page not in (*TUTORIAL, *GENERATED, ROOT / "CONTRIBUTING.md")]
SOURCES = "apps", "benchmarks", "components", "engine", "examples", "systems", "testing", "tools"


class Unattended(jounce.Window):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options | {"headless": True, "size": (160, 90)})

    def run(self, seconds=0.1, **options):
        super().run(seconds, **options)


@pytest.fixture(autouse=True)
def default_esper_world():
    yield
    esper.switch_world("default")
    for name in {*esper.list_worlds()} - {"default"}:
        esper.delete_world(name)


@pytest.mark.parametrize(
    "page",
    [page for page in EXAMPLES if blocks(page, "python") or blocks(page, "yaml")],
    ids=title,
)
def test_the_examples_of_a_page_work(page, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jounce, "Window", Unattended)
    shutil.copy(ROOT / "examples/van.glb", tmp_path)
    Path("junction.xodr").write_text(xodr.document(*xodr.fork()))
    Image.new("RGB", (4, 4), "firebrick").save("bricks.png")
    Path("alloy.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 2 3 4\n")
    for name in re.findall(r"\w+\.(?:wav|ogg)\b", page.read_text("utf-8")):
        soundfile.write(name, [0.0, 0.5, -0.5] * 100, 8000)
    Image.new("RGB", (4, 4), "gold").save("badge.png")
    paths, scope = save(page), {"__name__": "example"}
    for source in blocks(page, "python"):
        opengl = request.getfixturevalue("opengl") if "Window(" in source else None
        exec(compile(source, f"<{page.name}>", "exec"), scope)
        if opengl:
            opengl.switch_to()
            assert scope["world"].time > 0
    for name in [name for name in scope if name.startswith("test_")]:
        needs_window = "window" in inspect.signature(scope[name]).parameters
        scope[name](*[request.getfixturevalue("opengl")] if needs_window else [])

    plugins = [scope["plugin"]] if "plugin" in scope else []
    for path in paths:
        top = yaml.safe_load(path.read_bytes())
        is_level = top.get("extends", "flat") in files.stock("levels") and "components" not in top
        if is_level and "children" in top:
            assert jounce.World(path, plugins=plugins).all(Mount)
        elif top.keys() & {"components", "children", "remove", "scale"}:  # Not a part's fields.
            assert jounce.World(plugins=plugins).spawn(path)


@pytest.mark.parametrize("page", PAGES, ids=title)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], name


def test_the_index_leads_to_every_page():
    index = ROOT / "docs/README.md"
    names = re.findall(r"\]\(([^)#]+)", index.read_text("utf-8"))
    assert {*ROOT.glob("docs/*/*.md")} - {index.parent / name for name in names} == set()


@pytest.mark.parametrize("page", PAGES, ids=title)
def test_the_modules_that_a_page_names_exist(page):
    folders = "|".join([*SOURCES, "content", "docs", "tests"])
    named = [span for span in spans(page) if re.fullmatch(rf"({folders})/[\w/.]*", span)]
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_pages_that_the_source_names_exist():
    paths = [path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")]
    text = "".join(path.read_text("utf-8") for path in [*paths, *ROOT.glob("*.py")])
    named = re.findall(r"docs/[\w/-]+\.\w+", text)
    assert [name for name in named if not (ROOT / name).exists()] == []
