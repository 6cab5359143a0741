#!/usr/bin/env python3
"""Runs a target of fuzz/ for ten minutes, seeded from the repository's own specs, wordings and documents.

Usage: scripts/fuzz.py TARGET [LIBFUZZER_FLAG...], as in `scripts/fuzz.py markup -max_total_time=60`.
Needs a C++ compiler and `cargo install cargo-fuzz`. The corpus grows in fuzz/corpus/, and an input that fails
is left in fuzz/artifacts/.
"""

import hashlib
import io
import json
import random
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SEPARATOR = "\x1c"
Seeds = Iterator[str | bytes]


def read(*patterns: str) -> list[str]:
    files = [file for pattern in patterns for file in sorted(ROOT.glob(pattern))]
    if not files:
        sys.exit(f"no file matches {patterns}")
    return [file.read_text(encoding="utf-8") for file in files]


def rows(pattern: str) -> list[dict[str, object]]:
    return [json.loads(line) for text in read(pattern) for line in text.split("\n") if line]


def specs() -> Seeds:
    # Not the languages: with instrumentation, each takes seconds to prove.
    whole = read("seams-spec/tests/specs/*.toml", "tests/specs/*.toml", "seams-spec/specs/cla*.toml")
    (small,) = read("seams-spec/tests/specs/small.toml")
    # Unicode's classes take most of a small spec's time.
    for name, chars in {"Lu": "A-Z", "L": "A-Za-z", "N": "0-9"}.items():
        small = small.replace(rf"\p{{{name}}}", f"[{chars}]")
    yield from [*whole, small, small.replace("format = 1", "format = 2")]
    for cases in read("seams-spec/tests/diagnostics/*.txt"):
        for title, body in re.findall(r"^=== (.*)\n((?:(?!===).*\n)*)", cases, re.MULTILINE):
            yield body if "(whole)" in title else f"format = 1\nextends = 'tests/specs/small.toml'\n{body}"
    for page in read("docs/spec.md", "docs/tutorial.md"):
        for layer in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
            body = re.sub(r"^(format|extends) = .*\n", "", layer, flags=re.MULTILINE)
            yield f"format = 2\nextends = 'classic'\n{body}"


def images() -> Seeds:
    dice = random.Random(1)
    texts = [str(case["text"]) for case in rows("tests/cases/**/*.jsonl") if "text" in case]
    for text in dice.sample(texts, 200):
        yield bytes([dice.randrange(256), 1]) + dice.randbytes(4) + as_bytes(text)


def markup() -> Seeds:
    yield from (str(case["text"]) for case in rows("seams-text/tests/text/markup.jsonl"))
    yield from (part[:1000] for page in read("docs/documents.md") for part in page.split("\n#"))
    yield from read("seams-quote/tests/data/harbour.txt")
    cues = "1\n00:00:01,000 --> 00:00:02,500\n- <i>It.</i> We\n\n2\n00:00:03,000 --> 00:00:04,000\ngo.\n"
    yield from [cues, "WEBVTT\n\nNOTE a\n\n" + cues.replace(",", ".").replace("- ", "<v Ann>")]


def epub() -> Seeds:
    (tests,) = read("seams-text/tests/text/epub.rs")
    named = dict(re.findall(r'const (\w+): &str = r#"(.*?)"#;', tests, re.DOTALL))
    files = re.findall(r'^    \("([\w/. é-]+)", (?:r#"(.*)"#|([A-Z]+))\),$', tests, re.MULTILINE)
    book = {name: text or named[constant] for name, text, constant in files}
    pages = [case["text"] for case in rows("seams-text/tests/text/markup.jsonl") if case["as"] == "html"]
    changes = [{}, {"O/nav.xhtml": ""}, {"META-INF/encryption.xml": "<EncryptionMethod Algorithm='a'/>"}]
    for change in changes:
        for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for name, text in ({"mimetype": "application/epub+zip"} | book | change).items():
                    archive.writestr(zipfile.ZipInfo(name), text, method)
            yield packed.getvalue()
    for change in changes + [{"O/text/two.xhtml": str(page)} for page in pages]:
        yield SEPARATOR.join(f"{name}\n{text}" for name, text in (book | change).items())
    (word,) = read("seams-text/tests/text/docx.rs")
    for body in re.findall(r'r#"(.*?)"#', word, re.DOTALL):
        kinds = ["styles", "footnotes"]
        links = "".join(f'<Relationship Type="/{kind}" Target="{kind}.xml"/>' for kind in kinds)
        parts = {
            "document.xml": f"<w:document><w:body>{body}</w:body></w:document>",
            "_rels/document.xml.rels": links,
        }
        parts |= {f"{kind}.xml": f"<w:{kind}>{body}</w:{kind}>" for kind in kinds}
        yield SEPARATOR.join(f"word/{name}\n{text}" for name, text in parts.items())


def wordings() -> list[str]:
    tables = read("seams-quote/tests/data/*.txt")
    return [request for table in tables for row in table.split("\n") for request in row.split(" | ")[1:]]


def requests() -> Seeds:
    (harbour,), dice = read("seams-quote/tests/data/harbour.txt"), random.Random(1)
    texts = [harbour, harbour.replace("CHAPTER", "# Chapter").replace("lamp", "*salt*")]
    cases = rows("seams-quote/tests/data/*.jsonl")
    queries = [json.dumps(case["query"]) for case in cases if case.get("query")]
    for request in wordings() + queries + [str(case["request"]) for case in cases if "request" in case]:
        yield f"{dice.choice(['', 'the middle sentence'])}\n{request}{SEPARATOR}{dice.choice(texts)}"


def cursors() -> Seeds:
    (harbour,), dice = read("seams-quote/tests/data/harbour.txt"), random.Random(1)
    fields = ["1-14-1f", "1-0-0", "1-14-40-q", "1-50-70-q-14-1f-0", "1-50-70-q-14-1f-1", "1-14-1f-7"]
    text = harbour[:300].replace("Nora", "Zoë").replace(". ", ".\r\n", 2)
    yield from (f"{dice.choice(fields)}\n{request}\n{text}" for request in wordings())


def chunks() -> Seeds:
    dice = random.Random(1)
    sentences = [str(case["text"]) for case in rows("tests/cases/*.jsonl") if "text" in case]
    for text in [*markup(), *(" ".join(dice.sample(sentences, 3)) for _ in range(200))]:
        yield bytes([dice.randrange(8, 80), *dice.randbytes(4), 0, 6, 9]) + as_bytes(text)


def scripts() -> Seeds:
    (scenes,) = read("seams-script/tests/data/scenes.txt")
    cast = '[[character]]\nname = "Nora Hale"\naliases = ["Nora"]\npronoun = "she"\nnarrator = true\n'
    books = ["\n\n".join(re.findall(r"\| (.*)", scene)) for scene in scenes.split("\n## ")]
    for book in [*books, *read("seams-quote/tests/data/ferry.html")]:
        yield from [f"({book}", f"({book}{SEPARATOR}{cast}"]


class Target(NamedTuple):
    seeds: Callable[[], Seeds]
    longest: int
    vocabulary: tuple[str, ...]
    """Source files, whose strings are the words that the code looks for."""


MARKUP = ("seams-text/src/markup/**/*.rs", "seams-text/tests/text/documents.rs")
TARGETS = {
    "specs": Target(specs, 6000, ("seams-spec/src/read/*.rs", "seams-spec/tests/prover/mutation.rs")),
    "images": Target(images, 400, ("tests/agreement.rs",)),
    "markup": Target(markup, 1000, MARKUP),
    "epub": Target(epub, 4000, (*MARKUP, "seams-text/src/epub/*.rs", "seams-text/src/docx/*.rs")),
    "cursors": Target(cursors, 600, ("seams-quote/tests/exactness.rs",)),
    "requests": Target(requests, 1000, ("seams-quote/src/vocabulary.rs", "seams-quote/tests/exactness.rs")),
    "chunks": Target(chunks, 1000, ("seams-chunk/tests/chunks/*.rs",)),
    "scripts": Target(scripts, 1500, ("seams-script/tests/*.rs", "seams-spec/specs/languages/english.toml")),
}


def as_bytes(seed: str | bytes) -> bytes:
    return seed.encode() if isinstance(seed, str) else seed


def dictionary(sources: list[str]) -> str:
    """The words of each string literal, in libFuzzer's notation."""
    literals = [it for source in sources for it in re.findall(r'"((?:[^"\\]|\\.)*)"', source, re.DOTALL)]
    escapes = {
        r"\\u\{(\w+)\}": lambda it: chr(int(it[1], 16)),
        r"\\[nrt]": lambda it: json.loads(f'"{it[0]}"'),
    }
    words = {word for literal in literals for word in (literal.split() if len(literal) > 20 else [literal])}
    for pattern, meaning in escapes.items():
        words = {re.sub(pattern, meaning, word) for word in words}
    spelt = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words if 0 < len(word) <= 20)
    return "".join(f'"{word}"\n' for word in sorted(spelt))


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
    name, target = sys.argv[1], TARGETS[sys.argv[1]]
    corpus = ROOT / "fuzz/corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in map(as_bytes, target.seeds()):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = corpus.with_suffix(".dict")
    words.write_text(dictionary(read(*target.vocabulary)))
    flags = ["-max_total_time=600", "-timeout=60", "-rss_limit_mb=2048", f"-max_len={target.longest}"]
    flags += [f"-dict={words}", "-entropic_scale_per_exec_time=1", "-print_final_stats=1", *sys.argv[2:]]
    # Sanitizers need a nightly compiler, and safe code needs none.
    return subprocess.call(["cargo", "fuzz", "run", "--sanitizer=none", "-a", name, "--", *flags], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
