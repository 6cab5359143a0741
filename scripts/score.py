#!/usr/bin/env python3
"""Measures the accuracy of the built-in specs, and fails if a figure is below its floor.

DATA_DIR holds these. A .jsonl file has a JSON object a line, and offsets are UTF-8 bytes into its `text`.

  gold/{ewt,gum,biomedical,legal}.jsonl, gold/{languages,more-languages}/CODE.jsonl
                                   `ends`: the sentence ends inside paragraphs
  gold/litbank.jsonl               `speech`: quotations, which must stay whole; `tags`: their ends
                                   before a speech tag, where no cut may fall; `stops`: sentence ends
  cases/{matrix,novels,reported}.jsonl   `sentences`, `fine`, `classic`: what each spec must give
  books/*.txt                      prose, which must split alike whatever its line ends and wrapping

tests/labels/roles.tsv gives the model-labelled role of 200 short quotations in GUM and the books.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

# By data, spec and measure. A floor is the worst that a figure may be: raise it when the figure improves.
FLOORS = {
    ("ewt", "english-fine", "F1"): 90.14,
    ("gum", "english-fine", "F1"): 97.55,
    ("biomedical", "english-fine", "F1"): 99.89,
    ("legal", "legal", "F1"): 92.72,
    ("languages", "multilingual-fine", "mean F1"): 98.26,
    ("litbank", "english", "role speech, %"): 99.18,
    ("roles", "english", "quoted right, %"): 97.59,
    ("roles", "english", "speech right, %"): 97.44,
    ("litbank", "english", "errors"): 2,
    ("litbank", "english", "speech found, %"): 99.65,
    ("matrix", "english", "cases right"): 251,
    ("matrix", "classic", "cases right"): 253,
    ("novels", "english", "cases right"): 33,
    ("novels", "english-fine", "cases right"): 32,
    ("reported", "english", "cases right"): 140,
    ("reported", "english-fine", "cases right"): 139,
    ("books", "english", "changed by CRLF"): 0,
    ("books", "english", "changed by unwrapping"): 0,
    ("books", "english-fine", "changed by CRLF"): 0,
    ("books", "english-fine", "changed by unwrapping"): 0,
}

LANGUAGE_FLOORS = {
    "ar": 99.64,
    "cs": 96.39,
    "de": 99.56,
    "el": 99.84,
    "es": 99.94,
    "fi": 98.53,
    "fr": 99.51,
    "he": 99.5,
    "hi": 99.69,
    "it": 98.18,
    "ja": 99.89,
    "ko": 100,
    "nl": 96.79,
    "pl": 99.65,
    "pt": 99.61,
    "ru": 99.3,
    "sv": 98.17,
    "tr": 97.28,
    "uk": 98.15,
    "zh": 100,
}
MORE_LANGUAGE_FLOORS = {
    "bg": 99.13,
    "da": 99.47,
    "et": 96.0,
    "fa": 99.81,
    "hr": 99.5,
    "hu": 99.61,
    "hy": 99.12,
    "id": 94.22,
    "lt": 99.19,
    "lv": 98.87,
    "no": 99.71,
    "ro": 97.44,
    "sk": 99.03,
    "sl": 98.77,
    "sr": 99.66,
    "ta": 97.9,
    "ur": 99.38,
}
TREEBANK_FLOORS = {"languages": LANGUAGE_FLOORS, "more-languages": MORE_LANGUAGE_FLOORS}
for data, floors in TREEBANK_FLOORS.items():
    FLOORS |= {(data, f"{code}-fine", "F1"): floor for code, floor in floors.items()}

ROLES = Path(__file__).parent.parent / "tests/labels/roles.tsv"

# The field of a case that holds each spec's sentences.
CASE_FIELDS = {"english": "sentences", "english-fine": "fine", "classic": "classic"}

LINE_END = re.compile(r"\r\n?")
# Whitespace that holds one line end, unless the next line starts like a list item or a Markdown heading.
WRAP = re.compile(r"(?<=\S)[^\S\n]*\n[^\S\n]*(?=\S)(?!(?:[-*+•]|#{1,3}|\d+[.)])\s)")

Row = dict[str, Any]


@dataclass
class Figure:
    """One measure of one spec, with the places that lowered it."""

    spec: str
    measure: str
    value: float
    detail: str
    faults: list[str]
    counts_faults: bool = False

    def reaches(self, floor: float) -> bool:
        return self.value <= floor if self.counts_faults else self.value >= floor


@dataclass
class Seams:
    """The binary that is scored."""

    binary: str

    def run(self, spec: str, form: str, *paths: Path, text: str = "") -> list[bytes]:
        command = [self.binary, "split", "--spec", spec, "--format", form, *map(str, paths)]
        done = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=False)
        if done.returncode:
            sys.exit(f"error: {self.binary} exited with {done.returncode}")
        return done.stdout.splitlines()

    def split(self, spec: str, documents: Sequence[Row]) -> Iterator[tuple[Row, bytes, list[Row]]]:
        """Each document, with its text and its sentences."""
        texts = [document["text"].encode() for document in documents]
        with tempfile.TemporaryDirectory() as folder:
            for number, text in enumerate(texts):
                Path(folder, str(number)).write_bytes(text)
            lines = self.run(spec, "jsonl", Path(folder))
        sentences: list[list[Row]] = [[] for _ in texts]
        for row in map(json.loads, lines):
            sentences[int(Path(row["path"]).name)].append(row)
        for document, text, rows in zip(documents, texts, sentences, strict=True):
            if ink("".join(pieces(text, rows))) != ink(document["text"]):
                sys.exit(f"error: {spec} loses or repeats some of {document['text'][:60]!r}")
            yield document, text, rows


def pieces(text: bytes, rows: Sequence[Row]) -> list[str]:
    return [text[row["start"] : row["end"]].decode() for row in rows]


def ink(text: str) -> str:
    return "".join(text.removeprefix("\ufeff").split())


def place(fault: str, text: bytes, at: int) -> str:
    excerpt = text[max(at - 50, 0) : at] + b"|" + text[at : at + 50]
    return f"{fault}: {excerpt.decode(errors='ignore')!r}"


def read_rows(path: Path) -> list[Row]:
    rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    if not rows:
        sys.exit(f"error: {path} is empty")
    return rows


def treebank(seams: Seams, path: Path, spec: str = "english-fine") -> Iterator[Figure]:
    """F1 over sentence ends. The end of a paragraph is given away, so it does not count."""
    right = 0
    extra: list[str] = []
    missed: list[str] = []
    for document, text, rows in seams.split(spec, read_rows(path)):
        wanted = set(document["ends"])
        cuts = {row["end"] for row in rows}
        cuts = {at for at in cuts if at < len(text) and not text.startswith(b"\n\n", at)}
        right += len(cuts & wanted)
        extra += (place("extra", text, at) for at in sorted(cuts - wanted))
        missed += (place("missed", text, at) for at in sorted(wanted - cuts))
    f1 = round(200 * right / (2 * right + len(extra) + len(missed)), 2)
    detail = f"{right} right, {len(extra)} extra, {len(missed)} missed"
    yield Figure(spec, "F1", f1, detail, extra + missed)


def languages(seams: Seams, folder: Path) -> Iterator[Figure]:
    """Each language by its own spec, and then all of them by the one for any language."""
    paths = [folder / f"{code}.jsonl" for code in TREEBANK_FLOORS[folder.name]]
    own = [figure for path in paths for figure in treebank(seams, path, f"{path.stem}-fine")]
    shared = [figure for path in paths for figure in treebank(seams, path, "multilingual-fine")]
    yield from own
    for spec, figures in (("each its own", own), ("multilingual-fine", shared)):
        mean = round(sum(figure.value for figure in figures) / len(figures), 2)
        yield Figure(spec, "mean F1", mean, f"of {len(figures)}", [])


def share_right(measure: str, right: int, wrong: list[str]) -> Figure:
    total = right + len(wrong)
    return Figure("english", measure, round(100 * right / total, 2), f"{right} of {total}", wrong)


def role_at(rows: Sequence[Row], at: int) -> str | None:
    spans = (span for row in rows for span in row["dialog"] if span["start"] <= at < span["end"])
    return next((span.get("role") for span in spans), None)


def roles(seams: Seams, folder: Path) -> Iterator[Figure]:
    """The labelled quotations whose span has their role."""
    data, labels = folder.parent, list(csv.DictReader(ROLES.read_text().splitlines(), delimiter="\t"))
    books = [{"id": path.name, "text": path.read_bytes().decode()} for path in (data / "books").glob("*.txt")]
    found = seams.split("english", read_rows(data / "gold/gum.jsonl") + books)
    documents = {document["id"]: (text, rows) for document, text, rows in found}
    for role in ("quoted", "speech"):
        places = [(*documents[it["document"]], int(it["start"])) for it in labels if it["role"] == role]
        wrong = [place(f"not {role}", text, at) for text, rows, at in places if role_at(rows, at) != role]
        yield share_right(f"{role} right, %", len(places) - len(wrong), wrong)


def dialog(seams: Seams, path: Path) -> Iterator[Figure]:
    """Cuts in speech or before its tag and stops left uncut; then right spans and roles."""
    checks = quotations = 0
    errors: list[str] = []
    unfound: list[str] = []
    unspoken: list[str] = []
    for document, text, rows in seams.split("english", read_rows(path)):
        cuts = [row["end"] for row in rows]
        spans = [[span["start"], span["end"]] for row in rows for span in row["dialog"]]
        speech, tags, stops = document["speech"], document["tags"], document["stops"]
        checks += len(speech) + len(tags) + len(stops)
        quotations += len(speech)
        for start, end in speech:
            errors += [place("speech cut", text, at) for at in cuts if start < at < end][:1]
        errors += (place("tag cut", text, at) for at in tags if at in cuts)
        errors += (place("stop missed", text, at) for at in stops if at not in cuts)
        unfound += (place("not found", text, span[0]) for span in speech if span not in spans)
        unspoken += (place("not speech", text, at) for at, _ in speech if role_at(rows, at) != "speech")
    detail = f"in {checks} checks, {1000 * len(errors) / checks:.2f} per 1,000"
    yield Figure("english", "errors", len(errors), detail, errors, counts_faults=True)
    yield share_right("speech found, %", quotations - len(unfound), unfound)
    yield share_right("role speech, %", quotations - len(unspoken), unspoken)


def cases(seams: Seams, path: Path) -> Iterator[Figure]:
    """The cases that give exactly their sentences, for each spec of which they make a claim."""
    every_case = read_rows(path)
    for spec, field in CASE_FIELDS.items():
        if claims := [case for case in every_case if case.get(field)]:
            wrong = [
                f"{case['id']}: gives {pieces(text, rows)}, not {case[field]}"
                for case, text, rows in seams.split(spec, claims)
                if pieces(text, rows) != case[field]
            ]
            yield Figure(spec, "cases right", len(claims) - len(wrong), f"of {len(claims)}", wrong)


def books(seams: Seams, folder: Path) -> Iterator[Figure]:
    """The books whose sentences, with whitespace collapsed, change with their layout."""
    texts = {path.name: LINE_END.sub("\n", path.read_bytes().decode()) for path in folder.glob("*.txt")}
    if not texts:
        sys.exit(f"error: {folder} has no .txt files")
    layouts = {
        "CRLF": {name: text.replace("\n", "\r\n") for name, text in texts.items()},
        "unwrapping": {name: WRAP.sub(" ", text) for name, text in texts.items()},
    }
    for spec in ("english", "english-fine"):
        plain = {name: seams.run(spec, "text", text=text) for name, text in texts.items()}
        for layout, others in layouts.items():
            changed: list[str] = []
            for name, text in sorted(others.items()):
                both = zip_longest(plain[name], seams.run(spec, "text", text=text), fillvalue=b"")
                changed += [f"{name}: {a.decode()!r} becomes {b.decode()!r}" for a, b in both if a != b][:1]
            detail = f"of {len(texts)}"
            yield Figure(spec, f"changed by {layout}", len(changed), detail, changed, counts_faults=True)


SCORERS: dict[str, Callable[[Seams, Path], Iterator[Figure]]] = {
    "gold/ewt.jsonl": treebank,
    "gold/gum.jsonl": treebank,
    "gold/biomedical.jsonl": treebank,
    "gold/legal.jsonl": partial(treebank, spec="legal"),
    "gold/languages": languages,
    "gold/more-languages": languages,
    "gold/litbank.jsonl": dialog,
    "roles": roles,
    "cases/matrix.jsonl": cases,
    "cases/novels.jsonl": cases,
    "cases/reported.jsonl": cases,
    "books": books,
}


def report(seams: Seams, data: Path, show: int) -> list[tuple[str, str, str]]:
    """Prints the table, and returns the floors that were not reached or not measured."""
    row = "{:14} {:17} {:22} {:>7} {:>7}  {}".format
    unmet = dict(FLOORS)
    print(row("data", "spec", "measure", "figure", "floor", "").rstrip())
    for name, scorer in SCORERS.items():
        for figure in scorer(seams, data / name):
            key = (Path(name).stem, figure.spec, figure.measure)
            if key in unmet and figure.reaches(unmet[key]):
                del unmet[key]
            print(row(*key, figure.value, FLOORS.get(key, ""), figure.detail), flush=True)
            # Spread over the data, since faults that are neighbours tend to be alike.
            count = min(show, len(figure.faults))
            for index in range(count):
                print("   ", figure.faults[index * len(figure.faults) // count])
    return list(unmet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", metavar="DATA_DIR", type=Path)
    parser.add_argument("--seams", metavar="BINARY", required=True, help="the binary to score")
    parser.add_argument("--show", metavar="N", type=int, default=0, help="print up to N faults a figure")
    arguments = parser.parse_args()
    try:
        unmet = report(Seams(arguments.seams), arguments.data, arguments.show)
    except OSError as error:
        sys.exit(f"error: {error}")
    if unmet:
        sys.exit("\n".join(f"error: worse than its floor: {' '.join(key)}" for key in unmet))


if __name__ == "__main__":
    main()
