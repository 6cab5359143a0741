"""Adds what a release stores to the fixtures. See docs/releases.md.

    python seams-python/tests/store.py PATH-TO-SEAMS

Run it with the release's wheel installed, once its folder has the specs, the books and the stories.
"""

import inspect
import json
import os
import pickle
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pytest

import seams

PICKLES = Path(__file__).resolve().parent / "stored"
FILES = PICKLES.parents[2] / "seams-cli/tests/stored"

QUERIES = [
    {"mode": "slice", "unit": "word", "from": 3, "to": -2},
    {"mode": "slice", "unit": "sentence", "from": 1, "to": 99},
    {"mode": "step", "unit": "paragraph", "by": 2},
    {"mode": "search", "text": "harbour", "all": True},
    {"mode": "match", "text": "tide", "from": 1, "to": -1, "whole_words": True},
    {"mode": "full"},
]
PAGE = """<title>The Ferry</title><h1>Chapter 1</h1>
<p><span epub:type="pagebreak" title="7"></span>“Is it <i>far</i>?” asked Nora. She had no coat.</p>
<p>“A mile,” said Mr. Hale.</p><table><tr><th>Fare</th></tr><tr><td>2d</td></tr></table>
<h1>Chapter 2</h1><pre>ring(bell)</pre><p>Night fell.</p>"""
REQUESTS = ["everything Nora says", "how long is it?", 'verify "She had no warm coat"']


def state(value, text):
    """All that a user can get from an unpickled value, as JSON. A splitter shows what it makes of `text`."""
    if isinstance(value, seams.Splitter):
        return {"spec": value.spec, "paragraphs": value.paragraphs, "split": value.split(text)}
    if isinstance(value, seams.Chunker):
        return value.split(text)
    if isinstance(value, Exception):
        return {"type": type(value).__name__, "message": str(value), **state(vars(value), text)}
    if isinstance(value, dict):
        return {key: state(item, text) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [state(item, text) for item in value]
    if callable(value):
        return state(value(text), text)
    if type(value).__module__.partition(".")[0] == "seams":
        fields = [name for name, it in vars(type(value)).items() if inspect.isdatadescriptor(it)]
        fields += getattr(value, "__dict__", [])
        return {name: state(getattr(value, name), text) for name in fields if not name.startswith("_")}
    return value


def raised(call, *arguments):
    with pytest.raises(ValueError, match=r"\w") as caught:
        call(*arguments)
    return caught.value


def picklable(story):
    document, page = seams.read("story.md"), seams.parse(PAGE, "html")
    chunker = seams.Chunker(40, context=True, prose=True, body=True)
    script = seams.script(page)
    return {
        "built-in": [seams.Splitter(), seams.Splitter("de-fine", paragraphs="indent"), seams.split],
        "files": [seams.Splitter(f"specs/{name}.toml") for name in ["tiny", "mine-fine"]],
        "chunkers": [seams.Chunker(30), seams.Chunker(8, overlap=2, size="words"), chunker],
        "sentences": seams.Splitter().sentences(story),
        "chunks": seams.Chunker(40).chunks(story) + seams.Chunker(40).chunks(document),
        "document": [document.sections[1], document.paragraphs[1], document.sentences[-1]],
        "answers": [seams.quote(text, query) for text in [story, document] for query in QUERIES[3:]],
        "page": [page.chapters, page.tables, page.locate(0, 20), chunker.chunks(page)],
        "citations": [seams.quote(page, request) for request in REQUESTS],
        "script": [script.cast, script[:]],
        "errors": [raised(seams.script, story, "name = 1"), raised(seams.quote, page, "page 9")],
    }


def cursors(run):
    """For each query, a step from its first page, and its second page."""
    for story in ["story.txt", "story.md"]:
        quote = f"quote {story} --spec specs/tiny.toml --format json --page-size 12"
        for query in QUERIES:
            line = f"{quote} --query '{json.dumps(query)}'"
            answer = json.loads(run(line))
            for command in [f"{quote} 'next word'", line][: 1 + answer["more"]]:
                command += f" --cursor {answer['cursor']}"
                if stdout := run(command, check=False):
                    yield {"command": command, "stdout": stdout}


def write_lines(path, entries):
    path.write_text("".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries), "utf-8")


def write_pickles(folder):
    text = "Ask Dr. Hale now.\nIt rained (a lot). We left."
    folder.mkdir()
    values = picklable(Path("story.txt").read_text("utf-8"))
    for name, value in values.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    states = ({"name": name, "text": text, "state": state(value, text)} for name, value in values.items())
    write_lines(folder / "pickles.jsonl", states)


def main(binary):
    def run(arguments, folder=".", check=True):
        result = subprocess.run(
            [binary, *shlex.split(arguments)], cwd=folder, capture_output=True, check=check
        )
        return "" if result.returncode else result.stdout.decode()

    version = seams.__version__
    assert run("--version").split()[-1] == version
    os.chdir(FILES / version)
    for spec in Path("specs").glob("*.toml"):
        spec.with_suffix(".tsv").write_text(run(f"split specs/text.txt --format tsv --spec {spec}"), "utf-8")
    for name in ["tsv", "text", "jsonl", "csv"]:
        options = "--spec classic --as text --paragraphs blank --glob * --sentence-length-stats"
        run(f"corpus books {options} --format {name} --out-dir {name}", "corpus")
    Path("casts/found.toml").write_text(run("cast casts/book.txt"), "utf-8")
    for cast in Path("casts").glob("*.toml"):
        run(f"script casts/book.txt --cast {cast} --format jsonl --out-dir {cast.with_suffix('')}")
    write_lines(Path("cursors.jsonl"), cursors(run))
    if not (PICKLES / version).exists():  # they are never made again
        write_pickles(PICKLES / version)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
