"""Splits prose into sentences, and knows dialog.

>>> import seams
>>> seams.split('"Stop! Go back," she said. Mr. Hale did not.')
['"Stop! Go back," she said.', 'Mr. Hale did not.']

A `Splitter` gives offsets and dialog, takes other specs, and splits batches and streams.
`quote` answers a request in plain English with a text's exact words.
`check`, `explain`, `diff`, `score` and `learn` are for those who write specs.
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
from seams._quote import Answer, Difference, NearPassage, Passage, Stats, quote
from seams._tools import (
    Comparison,
    Explanation,
    Report,
    Score,
    Seam,
    check,
    diff,
    explain,
    learn,
    score,
    specs,
)

__all__ = [
    "Answer",
    "Comparison",
    "DeclinedError",
    "Dialog",
    "Difference",
    "Explanation",
    "NearPassage",
    "Passage",
    "QuoteError",
    "Report",
    "Score",
    "Seam",
    "Sentence",
    "SentenceStream",
    "SpecError",
    "Splitter",
    "Stats",
    "__version__",
    "check",
    "diff",
    "explain",
    "learn",
    "quote",
    "score",
    "specs",
    "split",
]
