#!/usr/bin/env python3
"""Measure the `seams` binary as a whole process: speed, scaling, memory and many small files.

Needs GNU time, and about 1 GB of scratch space. Rivals take turns within one run, and the median
of each is compared, so that a busy machine slows both alike.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
MB = 1_000_000
FORMS = ["count", "text", "tsv", "csv", "jsonl"]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float

    def rates(self, size: int) -> str:
        return f"{size / MB / self.wall:6.0f} MB/s by the clock, {size / MB / self.cpu:6.0f} by CPU"

    def against(self, other: "Cost", name: str) -> str:
        return f"{other.wall / self.wall:5.2f} and {other.cpu / self.cpu:5.2f} times {name}"


@dataclass(frozen=True)
class Bench:
    seams: Path
    release: Path | None
    predecessor: Path | None
    library: Path | None
    books: list[Path]
    scratch: Path
    rounds: int

    def cost(self, command: Command) -> Cost:
        """Run a command, with its output going to a new file."""
        for old in [self.scratch / "out", *self.scratch.glob("*/*_seams2.txt")]:
            old.unlink(missing_ok=True)
        with (self.scratch / "out").open("wb") as out:
            start = time.perf_counter()
            child = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL, cwd=self.scratch)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"{command} exited with {child.returncode}")
        return Cost(wall, usage.ru_utime + usage.ru_stime)

    def library_cost(self, command: Command) -> Cost:
        """Run the library's benchmark, which times its own splitting and nothing else."""
        seconds = float(subprocess.check_output(command))
        return Cost(seconds, seconds)

    def race(self, *commands: Command) -> list[Cost]:
        """The median cost of each command."""
        rounds = [
            [
                (self.library_cost if command[0] == self.library else self.cost)(command)
                for command in commands
            ]
            for _ in range(self.rounds)
        ]
        median = statistics.median
        return [
            Cost(median(c.wall for c in costs), median(c.cpu for c in costs))
            for costs in zip(*rounds, strict=True)
        ]

    def peak_mb(self, command: Command, copies: int = 0) -> float:
        """The most memory that a command holds, with so many copies of the books piped to it."""
        report, text = self.scratch / "peak", self.text()
        timed: Command = ["time", "-f", "%M", "-o", report, *command]
        with subprocess.Popen(
            timed, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, cwd=self.scratch
        ) as child:
            assert child.stdin
            child.stdin.writelines([text] * copies)
        if child.returncode:
            sys.exit(f"{command} exited with {child.returncode}")
        return int(report.read_text()) * 1024 / MB

    def text(self) -> bytes:
        return b"\n\n".join(book.read_bytes() for book in self.books)

    def split(self, *arguments: str, form: str = "tsv") -> Command:
        return [self.seams, "split", *(["--count"] if form == "count" else ["--format", form]), *arguments]


def speed(bench: Bench) -> None:
    """One thread on the books. Ratios are by the clock and by CPU time."""
    (bench.scratch / "books").mkdir()
    for book in bench.books:
        shutil.copy(book, bench.scratch / "books" / f"{book.stem}-0.txt")
    ours = {form: bench.split("-j1", "books", form=form) for form in FORMS}
    ours["corpus"] = [bench.seams, "corpus", "books", "-j1", "--overwrite-all"]
    commands: dict[str, Command] = {}
    for name, command in ours.items():
        commands[name] = command
        if bench.release:
            commands[f"{name}, release"] = [bench.release, *command[1:]]
    if bench.predecessor:
        commands["predecessor"] = [bench.predecessor, "books", "--max-cpus", "1", "--overwrite-all", "-q"]
    if bench.library:
        commands["library"] = [bench.library, *bench.books]
    costs = dict(zip(commands, bench.race(*commands.values()), strict=True))
    size = sum(book.stat().st_size for book in bench.books)
    for name, cost in costs.items():
        rivals = {"the release": f"{name}, release"}
        if name == "count":
            rivals["the library"] = "library"
        elif not name.startswith(("count", "library", "predecessor")):
            rivals["the predecessor"] = "predecessor"
        ratios = [cost.against(costs[rival], title) for title, rival in rivals.items() if rival in costs]
        print(f"{name:15}", "; ".join([cost.rates(size), *ratios]))


def scaling(bench: Bench) -> None:
    """One file of 250 MB, on more and more threads."""
    text = bench.text()
    size = (bench.scratch / "large").write_bytes(text * (250 * MB // len(text) + 1))
    # Writing it to the disk would otherwise take a core in the middle of a round.
    os.sync()
    cores = os.cpu_count() or 1
    counts = sorted({1, cores} | {count for count in (2, 4, 8, 16, 32) if count < cores})
    for form in FORMS:
        commands = [bench.split(f"-j{count}", "large", form=form) for count in counts]
        old: list[Command] = [[bench.release, *command[1:]] for command in commands] if bench.release else []
        costs = bench.race(*commands, *old)
        costs, old_costs = costs[: len(counts)], costs[len(counts) :]
        for index, (count, command, cost) in enumerate(zip(counts, commands, costs, strict=True)):
            gain, peak = costs[0].wall / cost.wall, bench.peak_mb(command)
            row = f"{form:5} -j {count:<2} {cost.rates(size)}; {gain:.2f} times one thread; {peak:.0f} MB"
            if old_costs:
                old_gain = old_costs[0].wall / old_costs[index].wall
                row += f"; {cost.against(old_costs[index], 'the release')}, whose gain is {old_gain:.2f}"
            print(row, flush=True)


def pipe(bench: Bench) -> None:
    """Memory for 2 GB through a pipe."""
    copies = 2000 * MB // len(bench.text()) + 1
    print(f"{bench.peak_mb(bench.split(form='jsonl'), copies):.1f} MB")


def files(bench: Bench) -> None:
    """2,000 and 20,000 files of 2 KB."""
    text, counts = bench.text().decode(errors="replace"), [2_000, 20_000]
    for count in counts:
        (bench.scratch / str(count)).mkdir()
        for number in range(count):
            start = number * 2000 % (len(text) - 2000)
            (bench.scratch / str(count) / f"{number}-0.txt").write_bytes(text[start : start + 2000].encode())
    for name in [["split"], ["corpus", "-q", "--overwrite-all"]]:
        commands: list[Command] = [[bench.seams, *name, str(count)] for count in counts]
        few, many = bench.race(*commands)
        few_mb, many_mb = map(bench.peak_mb, commands)
        print(
            f"{name[0]:6} clock {few.wall:.3f} s and {many.wall:.3f} s ({many.wall / few.wall:.1f} times); "
            f"CPU {few.cpu:.3f} s and {many.cpu:.3f} s ({many.cpu / few.cpu:.1f} times); "
            f"memory {few_mb:.0f} MB and {many_mb:.0f} MB ({many_mb / few_mb:.1f} times)"
        )


def main() -> None:
    parts: dict[str, Callable[[Bench], None]] = {
        part.__name__: part for part in [speed, scaling, pipe, files]
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="a folder of .txt files in UTF-8")
    parser.add_argument("--seams", type=Path, default=Path("target/release/seams"))
    parser.add_argument("--release", type=Path, help="the binary of an earlier release")
    parser.add_argument("--library", type=Path, help="the binary of library.rs, which is beside this script")
    parser.add_argument("--predecessor", type=Path, help="the binary of seams 0.1.17")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    books = sorted(args.books.resolve().glob("*.txt"))
    if not books:
        parser.error(f"there are no .txt files in {args.books}")
    given = [args.release, args.predecessor, args.library]
    release, predecessor, library = (path and path.resolve() for path in given)
    for name in args.only or parts:
        print(f"\n{parts[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](
                Bench(args.seams.resolve(), release, predecessor, library, books, Path(scratch), args.rounds)
            )


if __name__ == "__main__":
    main()
