"""The programs in examples/chunks run, and so does the manual's page on chunks."""

import doctest
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import seams

ROOT = Path(__file__).parents[2]
CHAPTER = """<html xmlns="http://www.w3.org/1999/xhtml"><body><h1>One</h1>
<p>“Come in,” said Ann, “and sit by the fire till you are dry”; and we did.
She had read “Emma”.</p>
<p>“It was <i>late</i>. We had lost the road, and the light was going.</p>
<p>“So we stopped.”</p></body></html>"""


def rows(example, *arguments):
    output = subprocess.check_output([sys.executable, ROOT / "examples" / "chunks" / example, *arguments])
    return [json.loads(line) for line in output.splitlines()]


def test_a_book_becomes_chunks_with_their_voices(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        item = '<item id="c" href="c.xhtml" media-type="application/xhtml+xml"/>'
        book.writestr(
            "a.opf", f'<package><manifest>{item}</manifest><spine><itemref idref="c"/></spine></package>'
        )
        book.writestr("c.xhtml", CHAPTER)
    script = rows("audiobook.py", tmp_path / "book.epub", "--max", "50")
    assert [(row["voice"], row["turn"], row["text"]) for row in script] == [
        ("heading", None, "One"),
        ("speech", 1, "“Come in,”"),
        ("narrator", None, "said Ann,"),
        ("speech", 1, "“and sit by the fire till you are dry”;"),
        ("narrator", None, "and we did. She had read “Emma”."),
        ("speech", 2, "“It was late."),
        ("speech", 2, "We had lost the road, and the light was going."),
        ("speech", 2, "“So we stopped.”"),
    ]
    assert all(row["headings"] == ["One"] for row in script)
    chunk = seams.Chunker(50).chunks(document := seams.read(tmp_path / "book.epub"))[1]
    assert (chunk.part, chunk.headings) == ("c.xhtml", ("One",))
    assert document.sources[chunk.part][chunk.start : chunk.end] == chunk.text


def test_a_folder_of_markdown_becomes_chunks_with_their_headings(tmp_path):
    (tmp_path / "tea.md").write_text("# Tea\n\nBoil *fresh* water.\n\nWait a while.\n")
    last = rows("retrieval.py", tmp_path, "--max", "5")[-1]
    assert (last["line"], last["text"], last["embed"]) == (5, "Wait a while.", "Tea\n\nWait a while.")


def test_examples_in_the_manual():
    page = (ROOT / "docs" / "chunks.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "chunks.md", None, 0)
    for failed, attempted in doctest.DocTestRunner().run(examples), doctest.testmod(seams._chunk):
        assert (failed, attempted > 0) == (0, True)
