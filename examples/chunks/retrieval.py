"""From a folder of Markdown to chunks for an index, each with its place and its headings.

python retrieval.py docs/ --tokenizer tokenizer.json > chunks.jsonl
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import seams


def rows(path: Path, chunker: seams.Chunker) -> Iterator[dict[str, object]]:
    source = seams.read_text(path)
    for chunk in chunker.chunks(source, format="markdown"):
        # A chunk from the middle of a section is found more often if it says what it is about.
        to_embed = "\n\n".join(filter(None, [" > ".join(chunk.headings), chunk.plain]))
        line = source.count("\n", 0, chunk.start) + 1
        yield {"path": str(path), "line": line, **chunk.to_dict(), "embed": to_embed}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the chunks of a folder of Markdown as JSON lines.")
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--max", type=int, default=200, help="in words or tokens, headings aside (default 200)"
    )
    parser.add_argument("--tokenizer", type=Path, help="the embedding model's tokenizer.json")
    options = parser.parse_args()
    try:
        size = options.tokenizer or "words"
        chunker = seams.Chunker(options.max, min_size=options.max // 8, overlap=options.max // 8, size=size)
        for path in sorted(options.folder.rglob("*.md")) or sys.exit(
            f"error: no Markdown in {options.folder}"
        ):
            for row in rows(path, chunker):
                print(json.dumps(row))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
