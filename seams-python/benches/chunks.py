"""Measures where Seams and other chunkers end their chunks, how fast they are, and how soon live ones come.

pip install '.[tokenizers]' chonkie semchunk semantic-text-splitter
python seams-python/benches/chunks.py BOOKS litbank.jsonl tokenizer.json
"""

import argparse
import json
import re
import statistics
import time
import unicodedata
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import chonkie
import semantic_text_splitter
import semchunk
import tokenizers

import seams

CHARACTERS = 250
TOKENS = 256
SHORT_QUOTATION = 200
# The slowest peer takes minutes over more than this, by a tokenizer.
TOKENIZED_CHARACTERS = 40_000
PARAGRAPH_END = re.compile(r"[^\S\n]*\n\s*\n|\s*\Z")

Split = Callable[[str], list[str]]


def by_characters() -> dict[str, Split]:
    sentences = chonkie.SentenceChunker("character", chunk_size=CHARACTERS)
    return {
        "Seams": seams.Chunker(CHARACTERS).split,
        named("semantic-text-splitter"): semantic_text_splitter.TextSplitter(CHARACTERS).chunks,
        named("semchunk"): semchunk.chunkerify(len, CHARACTERS, memoize=False),
        named("chonkie"): lambda text: [chunk.text for chunk in sentences.chunk(text)],
    }


def by_tokens(path: Path) -> dict[str, Split]:
    """Those that take a function get the same one. semchunk's memory lasts for one text."""
    encode = tokenizers.Tokenizer.from_file(str(path)).compile().encode

    def count(text: str) -> int:
        return len(encode(text, add_special_tokens=False, padding=None, truncation=None))

    native = semantic_text_splitter.TextSplitter
    sentences = chonkie.SentenceChunker(count, chunk_size=TOKENS)
    return {
        "Seams": seams.Chunker(TOKENS, size=path).split,
        named("semantic-text-splitter"): native.from_huggingface_tokenizer_file(str(path), TOKENS).chunks,
        "The same, with a function": native.from_callback(count, TOKENS).chunks,
        named("semchunk"): lambda text: semchunk.chunkerify(lambda it: count(it), TOKENS)(text),
        named("chonkie"): lambda text: [chunk.text for chunk in sentences.chunk(text)],
    }


def named(package: str) -> str:
    return f"{package} {version(package)}"


def timed(split: Split, texts: list[str], rounds: int) -> tuple[list[list[str]], float]:
    """The chunks, and the megabytes a second of processor time in the best round."""
    best = float("inf")
    for _ in range(rounds):
        start = time.process_time()
        chunks = [split(text) for text in texts]
        best = min(best, time.process_time() - start)
    return chunks, sum(len(text.encode()) for text in texts) / 1e6 / best


def ends(text: str, chunks: list[str]) -> Iterator[int]:
    end = 0
    for chunk in filter(None, map(str.strip, chunks)):
        end = text.index(chunk, end) + len(chunk)
        yield end


def unpunctuated(text: str, chunks: list[str]) -> int:
    """How many end on no punctuation, and not with a paragraph."""
    inner = (end for end in ends(text, chunks) if not PARAGRAPH_END.match(text, end))
    return sum(not unicodedata.category(text[end - 1]).startswith("P") for end in inner)


def inside_quotations(split: Split, gold: Path) -> float:
    """The share of chunks that end inside a short quotation."""
    inside = total = 0
    for document in map(json.loads, gold.read_text(encoding="utf-8").splitlines()):
        text, utf8 = document["text"], document["text"].encode()
        spans = ([len(utf8[:offset].decode()) for offset in span] for span in document["speech"])
        short = [(start, end) for start, end in spans if end - start <= SHORT_QUOTATION]
        for cut in ends(text, split(text)):
            inside += any(start < cut < end for start, end in short)
            total += 1
    return inside / total


def delays(books: list[str]) -> list[int]:
    """For each live chunk that ends a sentence, how many more words had been pushed when it came."""
    chunker = seams.Chunker(CHARACTERS, eager=True, splitter=seams.Splitter("english-fine"))
    found = []
    for book in books:
        stream = chunker.stream()
        for word in re.finditer(r"\s*\S+\s*", book):
            ended = (it for it in stream.push(word[0]) if it.cut in ("paragraph", "sentence", "speech"))
            found += [len(book[chunk.end : word.end()].split()) for chunk in ended]
    return found


def markdown_delays() -> list[int]:
    """The same in characters, for model-written replies in Markdown that come three characters at a time."""
    chunker, found = seams.Chunker(200, min_size=8, eager=True), []
    for reply in Path(__file__).with_name("replies.md").read_text(encoding="utf-8").split("\n---\n"):
        stream = chunker.stream(format="markdown")
        for at in range(0, len(reply), 3):
            found += [at + 3 - it.end for it in stream.push(reply[at : at + 3]) if it.cut != "clause"]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Seams beside other chunkers.")
    parser.add_argument("books", type=Path, help="a folder of .txt files")
    parser.add_argument(
        "gold", type=Path, help="JSON lines with `text`, and `speech` as pairs of byte offsets"
    )
    parser.add_argument("tokenizer", type=Path, help="a tokenizer.json")
    parser.add_argument("--rounds", type=int, default=3, help="the best of these is reported (default 3)")
    arguments = parser.parse_args()
    books = [path.read_text(encoding="utf-8") for path in sorted(arguments.books.rglob("*.txt"))]
    if not books or arguments.rounds < 1:
        parser.error("there must be a .txt file in the folder, and at least one round")

    print(f"| At {CHARACTERS} characters | Chunks | Too large | No punctuation | In a quotation | MB/s |")
    for name, split in by_characters().items():
        results, rate = timed(split, books, arguments.rounds)
        count = sum(map(len, results))
        large = sum(len(chunk) > CHARACTERS for chunks in results for chunk in chunks)
        bare, inside = (
            sum(map(unpunctuated, books, results)) / count,
            inside_quotations(split, arguments.gold),
        )
        print(f"| {name} | {count:,} | {large} | {bare:.2%} | {inside:.2%} | {rate:.2f} |", flush=True)

    print(f"\n| At {TOKENS} tokens | Chunks | MB/s |")
    openings = [book[:TOKENIZED_CHARACTERS] for book in books]
    for name, split in by_tokens(arguments.tokenizer).items():
        results, rate = timed(split, openings, arguments.rounds)
        print(f"| {name} | {sum(map(len, results)):,} | {rate:.2f} |", flush=True)

    centiles = statistics.quantiles(delays(books), n=100)
    print(
        f"\nWords after a sentence until its chunk: median {centiles[49]:g}, 99th percentile {centiles[98]:g}"
    )
    centiles = statistics.quantiles(markdown_delays(), n=100)
    print(f"Characters, in Markdown: median {centiles[49]:g}, 90th percentile {centiles[89]:g}")


if __name__ == "__main__":
    main()
