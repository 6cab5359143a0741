"""Splits prose into sentences, and knows dialog.

>>> import seams
>>> seams.split('"Stop! Go back," she said. Mr. Hale did not.')
['"Stop! Go back," she said.', 'Mr. Hale did not.']

A `Splitter` gives offsets and dialog, takes other specs, and splits batches and streams.
`quote` answers a request in plain English with a text's exact words.
"""

from seams._native import (
    DeclinedError,
    Dialog,
    QuoteError,
    Sentence,
    SentenceStream,
    SpecError,
    Splitter,
    __version__,
    split,
)
from seams._quote import Answer, Passage, Stats, quote

__all__ = [
    "Answer",
    "DeclinedError",
    "Dialog",
    "Passage",
    "QuoteError",
    "Sentence",
    "SentenceStream",
    "SpecError",
    "Splitter",
    "Stats",
    "__version__",
    "quote",
    "split",
]
