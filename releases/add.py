"""Stores what a release offers and writes, in releases/VERSION. See docs/releases.md.

    python releases/add.py PATH-TO-SEAMS COMMIT

Run it with the release's wheel installed. It adds the files that the folder lacks, and replaces none.
"""

import json
import os
import pickle
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import seams
from probe import Binary, Json, python_api, state

RELEASES = Path(__file__).resolve().parent

# Written by a person or a model, and carried from one release to the next.
INPUTS = ["program.rs", "story.txt", "specs/*.toml", "specs/text.txt", "corpus/books/*"]
FORMATS = ["tsv", "text", "jsonl", "csv"]

# The built-in specs may be corrected. This extension of one may not.
FIXED = "--spec specs/english.toml"
QUERIES: list[Json] = [
    {"mode": "slice", "unit": "word", "from": 3, "to": -20},
    {"mode": "slice", "unit": "line", "from": 3, "to": 4},
    {"mode": "slice", "unit": "sentence", "from": 1, "to": 99},
    {"mode": "middle", "unit": "paragraph"},
    {"mode": "step", "unit": "paragraph", "by": 2},
    {"mode": "section", "name": "chapter 1"},
    {"mode": "search", "text": "TIDE"},
    {"mode": "search", "text": "harbour", "all": True},
    {"mode": "stats"},
    {"mode": "full"},
]
COMMANDS = [
    *(f"split story.txt {FIXED} --format {name}" for name in FORMATS),
    f"split story.txt {FIXED} --count --paragraphs line --encoding utf-8 -j 1",
    f"split corpus/books {FIXED} --glob '*.md'",
    "split none.txt",
    "split --format none",
    "diff specs/small.toml specs/small.toml --check",
    "quote --parse 'the last two lines'",
    "quote --parse hello",
    "quote story.txt line 3",
    "quote story.txt 'line 99' --format json",
    *(f"quote story.txt {FIXED} --format json --query '{json.dumps(query)}'" for query in QUERIES),
]
# Only the fields of these are promised, not their values.
REPORTS = [
    "check specs/small.toml --format json --corpus story.txt",
    "check none.toml --format json",
    "check specs/small.toml --format sarif",
]
CALLS: list[tuple[str, Json]] = [
    ("list_documents", {"contains": "STORY", "after": None}),
    ("list_documents", {"contains": "books", "after": "corpus/books/b.md"}),
    ("quote", {"path": "story.txt", "request": "read it all", "page_size": 20}),
    ("quote", {"path": "story.txt", "request": "line 1", "query": None, "cursor": None, "page_size": None}),
    ("quote", {"path": "story.txt", "request": "", "cursor": "", "query": {"mode": "stats"}}),
    ("quote", {"path": "story.txt", "request": "line 99"}),
    *(("quote", {"path": "story.txt", "query": query}) for query in QUERIES),
]


def command(binary: Binary, line: str) -> Json:
    result = binary.run(*shlex.split(line))
    return {"command": line, "code": result.returncode, "stdout": result.stdout.decode()}


def cursors(binary: Binary) -> Iterator[Json]:
    """For each query, its second page, its third, and a step from its first."""
    quote = f"quote story.txt {FIXED} --format json --page-size 12"
    for query in QUERIES:
        line = f"{quote} --query '{json.dumps(query)}'"
        answer = json.loads(command(binary, line)["stdout"])
        if "cursor" in answer:
            yield command(binary, f"{quote} 'next sentence' --cursor {answer['cursor']}")
        for _ in range(2):
            if answer["more"]:
                yield (page := command(binary, f"{line} --cursor {answer['cursor']}"))
                answer = json.loads(page["stdout"])


def raised(action: Callable[[], object]) -> Exception:
    try:
        action()
    except ValueError as error:
        return error
    raise AssertionError("nothing was raised")


def picklable(story: str) -> dict[str, object]:
    files = {path.stem: seams.Splitter(path) for path in sorted(Path("specs").glob("*.toml"))}
    return {
        "built-in": [seams.Splitter(name) for name in ["english", "english-fine", "classic"]],
        "by-line": seams.Splitter("classic", paragraphs="line"),
        **{name: files[name] for name in ["small", "classic-extended", "english-extended", "twice-extended"]},
        "functions": [seams.split, seams.Splitter("classic").split, seams.Splitter("classic").sentences],
        "sentences": seams.Splitter().sentences(story),
        "answers": [seams.quote(story, query) for query in QUERIES],
        "errors": [
            raised(lambda: seams.Splitter("none.toml")),
            raised(lambda: seams.quote(story, "line 99")),
            raised(lambda: seams.quote(story, "hello")),
        ],
    }


def write(name: str | Path, contents: str | bytes) -> None:
    path = Path(name)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def write_json(name: str, value: dict[str, Json] | list[Json]) -> None:
    """An entry a line."""
    entries = [{key: item} for key, item in value.items()] if isinstance(value, dict) else value
    write(name, "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries))


def store_interfaces(binary: Binary) -> None:
    write_json("flags.jsonl", binary.flags())
    write_json("commands.jsonl", [command(binary, line) for line in COMMANDS])
    write_json("reports.jsonl", [command(binary, line) for line in REPORTS])
    write_json("tools.jsonl", binary.tools())
    calls = [{"tool": tool, "arguments": it, "result": binary.call(tool, it)} for tool, it in CALLS]
    write_json("calls.jsonl", calls)
    write_json("python.jsonl", python_api())


def store_files(binary: Binary) -> None:
    for spec in Path("specs").glob("*.toml"):
        write(
            spec.with_suffix(".tsv"),
            binary.output("split", "specs/text.txt", "--format=tsv", f"--spec={spec}"),
        )
    if not Path("crate").exists():
        binary.output("generate", "specs/small.toml", "--out=crate", "--name=seams-released")
    corpus = Binary(binary.path, binary.folder / "corpus")
    for name in FORMATS:
        if not (corpus.folder / name).exists():
            options = f"--spec classic --glob * --format {name} --out-dir {name} --sentence-length-stats"
            corpus.output("corpus", "books", *options.split())
    write_json("cursors.jsonl", list(cursors(binary)))


def store_pickles() -> None:
    states = []
    for name, value in picklable(Path("story.txt").read_text(encoding="utf-8")).items():
        write(f"pickles/{name}.pickle", pickle.dumps(value))
        text = "Ask Dr. Hale now.\nIt rained (a lot). We left"
        # A built-in spec may yet learn these titles, so only the files are asked about them.
        text += ", with Insp. Moss and Wiz. Lee." if Path("specs", f"{name}.toml").exists() else "."
        states.append({"name": name, "text": text, "state": state(value, text)})
    write_json("pickles.jsonl", states)


def main(path: str, commit: str) -> None:
    binary_path = Path(path).resolve()
    version = Binary(binary_path, RELEASES).output("--version").split()[-1]
    if seams.__version__ != version:
        sys.exit(f"the binary is {version}, but the installed wheel is {seams.__version__}")
    latest = max(RELEASES.glob("[0-9]*"), key=lambda it: [int(part) for part in it.name.split(".")])
    folder = RELEASES / version
    if not folder.exists():
        for source in (it for pattern in INPUTS for it in latest.glob(pattern)):
            target = folder / source.relative_to(latest)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    os.chdir(folder)
    write("commit", commit + "\n")
    store_files(Binary(binary_path, folder))
    store_pickles()
    store_interfaces(Binary(binary_path, folder))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
