"""Texts and specs that several test files use."""

import json
import random
import subprocess
import zipfile
from pathlib import Path

import pytest

import seams

ROOT = Path(__file__).parents[2]
CHAPTERS = {
    "one.xhtml": """<h1>Chapter 1</h1><p>Zoë 😀 shut the gate.
<span epub:type="pagebreak" title="7"/>It was late.</p>
<p>“Is it <i>far</i>?” asked Nora. She had no coat.</p><p>“A mile,” said Tom. He took her bag.</p>
<p>“Then we walk.”</p>""",
    "two.xhtml": "<h1>Chapter 2</h1><p>“Voilà,” said Nora, and she sat down.</p>",
}
FRAGMENTS = [
    *[
        "It rained",
        "we left",
        "Mr. Hale",
        "Zoë",
        "said",
        "don't",
        "😀",
        "👩‍👩‍👧",
        "雨",
        "e\u0301",
        "𝒜",
        "3.5",
        "\0",
    ],
    *[". ", ". ", "! ", "? ", ", ", ": ", "…", '"', "'", "“", "”", "‘", "’", "(", ")", "[", "]"],
    *[" ", " ", " ", "\n", "\r\n", "\r", "\n\n", "\u00a0", "\u2029", "\u3000", "\ufeff"],
]


@pytest.fixture(scope="session")
def texts():
    """Seeded jumbles of marks and of characters of every width."""
    rng = random.Random(1)
    return ["".join(rng.choices(FRAGMENTS, k=rng.randrange(80))) for _ in range(1500)]


@pytest.fixture
def spec_file(tmp_path):
    """A spec that takes the title Wizard from the file that it extends, and adds Witch."""
    (tmp_path / "bases").mkdir()
    base = "format = 1\nextends = 'classic'\nadd.words.title = ['Wizard']\n"
    (tmp_path / "bases" / "base.toml").write_text(base)
    path = tmp_path / "mine.toml"
    path.write_text("format = 1\nextends = 'bases/base.toml'\nadd.words.title = ['Witch']\n")
    return path


@pytest.fixture
def epub(tmp_path):
    """A book of two chapters, in which Nora and Tom speak."""
    with zipfile.ZipFile(tmp_path / "book.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        items = "".join(
            f'<item id="{it}" href="{it}" media-type="application/xhtml+xml"/>' for it in CHAPTERS
        )
        spine = "".join(f'<itemref idref="{it}"/>' for it in CHAPTERS)
        book.writestr("a.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        for name, body in CHAPTERS.items():
            book.writestr(name, f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>')
    return tmp_path / "book.epub"


@pytest.fixture(scope="session")
def command():
    """Gives what the command line prints."""
    binary = ROOT / "target" / "debug" / "seams"
    if not binary.exists():
        pytest.skip("needs `cargo build`")
    return lambda *arguments: subprocess.check_output([binary, *arguments], encoding="utf-8")


@pytest.fixture(scope="session")
def command_rows(command):
    """Gives the rows that it prints for a file, with offsets in code points, less `path` and `index`."""

    def rows(path, *arguments):
        sources = {part: text.encode() for part, text in seams.read(path).sources.items()}
        for row in map(json.loads, command(*arguments, "--format", "jsonl", path).splitlines()):
            row |= {end: len(sources[row.get("part")][: row[end]].decode()) for end in ("start", "end")}
            yield {key: value for key, value in row.items() if key not in ("path", "index")}

    return lambda *arguments: list(rows(*arguments))
