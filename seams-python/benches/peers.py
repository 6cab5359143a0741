"""Times Seams beside other Python sentence splitters, on a folder of UTF-8 books.

pip install . sentencex blingfire nupunkt pyarrow
python seams-python/benches/peers.py BOOKS [--release PYTHON] [--library PROGRAM]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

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
    import blingfire
    import nupunkt
    import sentencex

    splits: dict[str, Callable[[str], Sized]] = {
        "sentencex": lambda text: sentencex.segment("en", text),
        "blingfire": lambda text: blingfire.text_to_sentences(text).split("\n"),
        "nupunkt": nupunkt.sent_tokenize,
    }
    return [one_by_one(f"{name} {version(name)}", split) for name, split in splits.items()]


def ours() -> list[Contender]:
    splitter = seams.Splitter()

    def read_fields(text: str) -> Sized:
        sentences = splitter.sentences(text)
        for sentence in sentences:
            _ = sentence.start, sentence.end, sentence.text
        return sentences

    return [
        one_by_one("seams.split", seams.split),
        one_by_one("Splitter('english-fine').split", seams.Splitter("english-fine").split),
        one_by_one("Splitter.sentences", splitter.sentences),
        one_by_one("The same, with start, end, text", read_fields),
        Contender("Splitter.split_batch", splitter.split_batch),
        Contender("Splitter.sentences_batch", splitter.sentences_batch),
    ]


def race(contenders: list[Contender], books: list[bytes], rounds: int) -> None:
    # Taking turns spreads the machine's slow moments over all of them.
    for _ in range(rounds):
        for contender in contenders:
            contender.run(books)


def beside_peers(books: list[bytes], rounds: int) -> None:
    others = peers()
    contenders = ours() + others
    race(contenders, books, rounds)
    megabytes = sum(map(len, books)) / 1e6
    # On a busy machine elapsed time flatters the quickest, whose best round can miss every interruption.
    to_beat = min(peer.cpu_seconds for peer in others)
    print(f"\n{'':32}{'MB/s':>8}{'MB/CPU s':>10}{'× fastest peer, by CPU':>24}{'sentences':>11}")
    for each in contenders:
        rates = f"{megabytes / each.seconds:8.1f}{megabytes / each.cpu_seconds:10.1f}"
        print(f"{each.name:32}{rates}{to_beat / each.cpu_seconds:24.2f}{each.sentences:11}")


def beside_release(python: Path, folder: Path, megabytes: float, rounds: int) -> None:
    """Two versions cannot share a process, so each turn of either is a new one."""

    def turn(python: str | Path) -> dict[str, float]:
        return dict(json.loads(subprocess.check_output([python, __file__, folder, "--turn"])))

    turns = [(turn(sys.executable), turn(python)) for _ in range(rounds)]
    print(f"\n{'MB/CPU s':32}{'now':>8}{'release':>10}{'× release':>12}")
    for name in turns[0][0]:
        now, then = (min(pair[side][name] for pair in turns) for side in (0, 1))
        print(f"{name:32}{megabytes / now:8.1f}{megabytes / then:10.1f}{then / now:12.2f}")


def beside_library(program: Path, paths: list[Path], rounds: int) -> None:
    """`split_arrow` on a column that has a book in each row, by the clock."""
    import pyarrow

    splitter, column = seams.Splitter(), pyarrow.array([path.read_bytes().decode() for path in paths])
    cores = os.cpu_count() or 1
    calls = [(details, jobs) for details in (False, True) for jobs in sorted({1, min(2, cores), cores})]
    library, best = float("inf"), dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        library = min(library, float(subprocess.check_output([program, *paths])))
        for details, jobs in calls:
            start = time.perf_counter()
            lists = pyarrow.array(splitter.split_arrow(column, details=details, jobs=jobs))
            best[details, jobs] = min(best[details, jobs], time.perf_counter() - start)
            del lists
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    print(f"\n{'':36}{'MB/s':>8}{'× library':>11}{'× one thread':>14}")
    print(f"{'The library, in Rust':36}{megabytes / library:8.1f}")
    for (details, jobs), seconds in best.items():
        ratios = f"{library / seconds:11.2f}{best[details, 1] / seconds:14.2f}"
        print(f"{f'split_arrow({details=}, {jobs=})':36}{megabytes / seconds:8.1f}{ratios}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Seams beside other Python sentence splitters.")
    parser.add_argument("books", type=Path, help="a folder of .txt files")
    parser.add_argument("--rounds", type=int, default=7, help="the best of these is reported (default 7)")
    parser.add_argument("--release", type=Path, help="an interpreter that has an earlier release's wheel")
    parser.add_argument("--library", type=Path, help="the binary of seams-cli/benches/library.rs")
    parser.add_argument("--no-peers", action="store_true", help="leave out the other splitters")
    parser.add_argument("--turn", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    paths = sorted(arguments.books.rglob("*.txt"))
    if not paths or arguments.rounds < 1:
        parser.error("there must be a .txt file in the folder, and at least one round")
    books = [path.read_bytes() for path in paths]
    if arguments.turn:
        race(contenders := ours(), books, rounds=2)
        print(json.dumps({each.name: each.cpu_seconds for each in contenders}))
        return

    megabytes = sum(map(len, books)) / 1e6
    print(f"{len(books)} books, {megabytes:.1f} MB, best of {arguments.rounds}")
    if not arguments.no_peers:
        beside_peers(books, arguments.rounds)
    if arguments.release:
        beside_release(arguments.release, arguments.books, megabytes, arguments.rounds)
    if arguments.library:
        beside_library(arguments.library, paths, arguments.rounds)


if __name__ == "__main__":
    main()
