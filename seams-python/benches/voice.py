"""Measures how late and how wrongly Seams cuts a reply, beside the tokenizers of LiveKit Agents and Pipecat.

pip install '.[livekit,pipecat]'
python seams-python/benches/voice.py gum.jsonl ewt.jsonl

Each paragraph is one reply, pushed three characters at a time. Its own end is not scored. A delay is the
characters pushed past a sentence's end when that is cut. A cut inside a sentence is false after a stop,
as in "Dr.", and otherwise is at a clause, which Seams chooses in order to start sooner or to keep its limit.
"""

import argparse
import asyncio
import json
import re
import statistics
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path

from livekit.agents import tokenize
from pipecat.utils.text.base_text_aggregator import BaseTextAggregator
from pipecat.utils.text.simple_text_aggregator import SimpleTextAggregator

from seams.livekit import SentenceTokenizer
from seams.pipecat import SeamsTextAggregator

STEP = 3
STOP = re.compile(r"[.?!…][\"'”’)\]]*\s*\Z")

# Each token that comes before the reply ends, with how many characters had been pushed.
Heard = list[tuple[str, int]]
Listen = Callable[[str], Awaitable[Heard]]


def pushes(reply: str) -> Iterator[tuple[str, int]]:
    return ((reply[at : at + STEP], min(at + STEP, len(reply))) for at in range(0, len(reply), STEP))


async def by_livekit(tokenizer: tokenize.SentenceTokenizer, reply: str) -> Heard:
    stream, heard = tokenizer.stream(), []
    for piece, pushed in pushes(reply):
        stream.push_text(piece)
        # The interface has no other way to ask without waiting.
        while not stream._event_ch.empty():
            heard.append(((await anext(stream)).token, pushed))
    await stream.aclose()
    return heard


async def by_pipecat(aggregator: BaseTextAggregator, reply: str) -> Heard:
    await aggregator.reset()
    return [(it.text, pushed) for piece, pushed in pushes(reply) async for it in aggregator.aggregate(piece)]


def listeners() -> dict[str, Listen]:
    livekit, pipecat = f"LiveKit {version('livekit-agents')}", f"Pipecat {version('pipecat-ai')}"
    return {
        "seams.livekit": partial(by_livekit, SentenceTokenizer()),
        "seams.pipecat": partial(by_pipecat, SeamsTextAggregator()),
        f"{livekit}, blingfire": partial(by_livekit, tokenize.blingfire.SentenceTokenizer()),
        f"{livekit}, basic": partial(by_livekit, tokenize.basic.SentenceTokenizer()),
        pipecat: partial(by_pipecat, SimpleTextAggregator()),
    }


def letters(text: str) -> str:
    """Places are counted in these, since tokenizers drop whitespace and markup."""
    return "".join(filter(str.isalnum, text))


def replies(gold: Path) -> Iterator[tuple[str, dict[int, int]]]:
    """Each paragraph, with the index of each sentence end inside it, by the letters before that."""
    for document in map(json.loads, gold.read_text(encoding="utf-8").splitlines()):
        start = 0
        for utf8 in document["text"].encode().split(b"\n\n"):
            heads = [utf8[: end - start].decode() for end in document["ends"] if 0 < end - start < len(utf8)]
            yield utf8.decode(), {len(letters(head)): len(head) for head in heads}
            start += len(utf8) + 2


@dataclass
class Tally:
    ends: int = 0
    false: int = 0
    clauses: int = 0
    delays: list[int] = field(default_factory=list)
    waits: list[int] = field(default_factory=list)

    def add(self, reply: str, ends: dict[int, int], heard: Heard) -> None:
        self.ends += len(ends)
        self.waits += [heard[0][1] if heard else len(reply)] if ends else []
        whole, at, unfound = letters(reply), 0, dict(ends)
        for token, pushed in heard:
            said = letters(token)
            tail = said if said in whole[at:] else said[-8:]
            at = whole.index(tail, at) + len(tail)
            if at in unfound:
                self.delays.append(pushed - unfound.pop(at))
            elif at not in ends and at < len(whole):
                self.false += bool(STOP.search(token))
                self.clauses += not STOP.search(token)

    def __str__(self) -> str:
        late = statistics.quantiles(self.delays, n=10)
        false, clauses = (1000 * count / self.ends for count in (self.false, self.clauses))
        found, wait = len(self.delays) / self.ends, statistics.median(self.waits)
        return f"{found:.1%} | {late[4]:g} | {late[8]:g} | {wait:g} | {false:.1f} | {clauses:.0f}"


async def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Seams beside the tokenizers of voice agents.")
    parser.add_argument("gold", type=Path, nargs="+", help="JSON lines with `text`, and `ends` in bytes")
    for gold in parser.parse_args().gold:
        cases = list(replies(gold))
        print(
            f"\n| {gold.stem}: {sum(len(ends) for _, ends in cases):,} ends | Ends cut | Delay, median",
            end="",
        )
        print(" | 90th percentile | First token, median | False cuts per 1,000 ends | At clauses |")
        for name, listen in listeners().items():
            tally = Tally()
            for reply, ends in cases:
                tally.add(reply, ends, await listen(reply))
            print(f"| {name} | {tally} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
