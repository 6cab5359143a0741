"""Times Seams beside other Python sentence splitters, on a folder of UTF-8 books.

pip install . sentencex blingfire nupunkt
python seams-python/benches/peers.py BOOKS
"""

import argparse
import time
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import blingfire
import nupunkt
import sentencex

import seams


@dataclass
class Contender:
    name: str
    split_all: Callable[[list[str]], Sequence[Sized]]
    seconds: float = float("inf")
    cpu_seconds: float = float("inf")
    sentences: int = 0

    def run(self, books: list[bytes]) -> None:
        # Python caches a string's UTF-8, so one that has been split before would be cheaper.
        texts = [book.decode() for book in books]
        start, cpu_start = time.perf_counter(), time.process_time()
        results = self.split_all(texts)
        self.seconds = min(self.seconds, time.perf_counter() - start)
        self.cpu_seconds = min(self.cpu_seconds, time.process_time() - cpu_start)
        self.sentences = sum(map(len, results))


def one_by_one(name: str, split: Callable[[str], Sized]) -> Contender:
    return Contender(name, lambda texts: [split(text) for text in texts])


def peers() -> list[Contender]:
    """Each is asked for what `seams.split` gives: a list of strings."""
    splits: dict[str, Callable[[str], Sized]] = {
        "sentencex": lambda text: sentencex.segment("en", text),
        "blingfire": lambda text: blingfire.text_to_sentences(text).split("\n"),
        "nupunkt": nupunkt.sent_tokenize,
    }
    return [one_by_one(f"{name} {version(name)}", split) for name, split in splits.items()]


def ours() -> list[Contender]:
    splitter = seams.Splitter()
    return [
        one_by_one("seams.split", seams.split),
        one_by_one("Splitter('english-fine').split", seams.Splitter("english-fine").split),
        one_by_one("Splitter.sentences", splitter.sentences),
        Contender("Splitter.split_batch", splitter.split_batch),
        Contender("Splitter.sentences_batch", splitter.sentences_batch),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Seams beside other Python sentence splitters.")
    parser.add_argument("books", type=Path, help="a folder of .txt files")
    parser.add_argument("--rounds", type=int, default=7, help="the best of these is reported (default 7)")
    arguments = parser.parse_args()
    books = [path.read_bytes() for path in sorted(arguments.books.rglob("*.txt"))]
    if not books or arguments.rounds < 1:
        parser.error("there must be a .txt file in the folder, and at least one round")

    others = peers()
    contenders = ours() + others
    # Taking turns spreads the machine's slow moments over all of them.
    for _ in range(arguments.rounds):
        for contender in contenders:
            contender.run(books)

    megabytes = sum(map(len, books)) / 1e6
    # On a busy machine elapsed time flatters the quickest, whose best round can miss every interruption.
    to_beat = min(peer.cpu_seconds for peer in others)
    print(f"{len(books)} books, {megabytes:.1f} MB, best of {arguments.rounds}\n")
    print(f"{'':32}{'MB/s':>8}{'MB/CPU s':>10}{'× fastest peer, by CPU':>24}{'sentences':>11}")
    for each in contenders:
        rates = f"{megabytes / each.seconds:8.1f}{megabytes / each.cpu_seconds:10.1f}"
        print(f"{each.name:32}{rates}{to_beat / each.cpu_seconds:24.2f}{each.sentences:11}")


if __name__ == "__main__":
    main()
