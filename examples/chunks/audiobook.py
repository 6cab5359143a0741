"""From an EPUB book to chunks that a speech model can take, each in one voice.

    python audiobook.py book.epub > script.jsonl

`turn` numbers the speeches. One that goes on after its tag, or in the next paragraph, keeps its number. Turns
do not say who speaks. `headings` is the chapter, by which you can also leave out a title page or an imprint.
"""

import argparse
import bisect
import itertools
import json
import re
import sys
from collections.abc import Iterator

import seams

STOPS = re.compile("[,;:.!?]*")


def voices(text: str, splitter: seams.Splitter) -> Iterator[tuple[int, int, int | None]]:
    """The start, end and turn of each stretch. The narrator has no turn, and reads titles and asides too."""
    at, turn, continues = 0, 0, False
    for sentence in splitter.sentences(text):
        for index, span in enumerate(span for span in sentence.dialog if span.role == "speech"):
            turn += index == 0 and not continues
            yield at, span.start, None
            # A stop that stands outside the closing mark is still the speaker's.
            stops = STOPS.match(text, span.end)
            at, continues = stops.end() if stops else span.end, span.continues
            yield span.start, at, turn
    yield at, len(text), None


def script(book: seams.Document, splitter: seams.Splitter, size: int) -> Iterator[dict[str, object]]:
    paragraphs = [paragraph for paragraph in book.paragraphs if paragraph.kind != "code"]
    text = "\n\n".join(paragraph.plain for paragraph in paragraphs)
    starts = [0, *itertools.accumulate(len(paragraph.plain) + 2 for paragraph in paragraphs)]
    chunker = seams.Chunker(size, splitter=splitter)
    for start, end, turn in voices(text, splitter):
        for index in range(bisect.bisect(starts, start) - 1, bisect.bisect_left(starts, end)):
            paragraph = paragraphs[index]
            voice = "heading" if paragraph.kind == "heading" else "speech" if turn else "narrator"
            headings = (*paragraph.headings, paragraph.plain) if voice == "heading" else paragraph.headings
            for chunk in chunker.split(text[max(start, starts[index]) : min(end, starts[index + 1])]):
                if any(map(str.isalnum, chunk)):
                    yield {"headings": headings, "voice": voice, "turn": turn, "text": chunk}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a book as JSON lines, a chunk and its voice in each.")
    parser.add_argument("book", help="an EPUB book, or Markdown, HTML or plain text")
    parser.add_argument("--max", type=int, default=250, help="the most characters in a chunk (default 250)")
    parser.add_argument("--spec", default="auto", help="the language (default auto)")
    options = parser.parse_args()
    try:
        splitter = seams.Splitter(options.spec)
        for line in script(seams.read(options.book, splitter=splitter), splitter, options.max):
            print(json.dumps(line))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
