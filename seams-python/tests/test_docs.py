"""The examples run, and everything public has a docstring."""

import ast
import doctest
import inspect
from importlib import resources
from pathlib import Path

import pytest

import seams

DOCUMENTED = [seams, seams.Chunker, seams.check, seams.parse, seams.quote, seams.script]
DOCS = Path(__file__).parents[2] / "docs"
PAGES = [page.name for page in sorted(DOCS.glob("*.md")) if "\n>>> " in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("module", [inspect.getmodule(it) for it in DOCUMENTED])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", PAGES)
def test_examples_in_the_manual(name, tmp_path, monkeypatch):
    page = (DOCS / name).read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_stubs_and_the_extension_have_the_same_summaries():
    stubs = ast.parse((resources.files("seams") / "_native.pyi").read_text(encoding="utf-8"))
    public = [(node, seams) for node in stubs.body if getattr(node, "name", None) in seams.__all__]
    members = [
        (member, getattr(seams, node.name))
        for node, _ in public
        for member in node.body
        if isinstance(member, ast.FunctionDef) and not member.name.startswith("_")
    ]
    assert members
    for node, owner in public + members:
        assert ast.get_docstring(node) == getattr(owner, node.name).__doc__.splitlines()[0]
