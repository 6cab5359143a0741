"""From a folder of documents to chunks for an index. Embed each row's `plain`.

python retrieval.py docs/ --tokenizer tokenizer.json > chunks.jsonl
"""

import argparse
import json
import sys
from pathlib import Path

import seams

SUFFIXES = {".docx", ".epub", ".html", ".md", ".txt"}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the chunks of a folder of documents as JSON lines.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--max", type=int, default=200, help="in words or tokens (default 200)")
    parser.add_argument("--tokenizer", type=Path, help="the embedding model's tokenizer.json")
    options = parser.parse_args()
    paths = sorted(path for path in options.folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    if not paths:
        sys.exit(f"error: no documents in {options.folder}")
    try:
        size = options.tokenizer or "words"
        chunker = seams.Chunker(options.max, overlap=options.max // 8, context=True, size=size)
        for path in paths:
            for chunk in chunker.chunks(seams.read(path)):
                print(json.dumps({"path": str(path), **chunk.to_dict()}))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
