"""Splits prose into sentences, and knows dialog.

>>> import seams
>>> seams.split('"Stop! Go back," she said. Mr. Hale did not.')
['"Stop! Go back," she said.', 'Mr. Hale did not.']

A `Splitter` gives offsets and dialog, takes other specs, and splits batches and streams.
`read` and `parse` give the sections and sentences of Markdown, HTML and EPUB, and `read_text` decodes a file.
A `Chunker` cuts text into pieces under a size limit, whole or as a model writes it.
`cast` finds a book's characters, and `script` says who speaks each line.
`quote` answers a request in plain English with a text's exact words.
`check`, `explain`, `diff`, `score` and `learn` are for those who write specs.
"""

from seams._chunk import Chunker
from seams._document import (
    Document,
    DocumentSentence,
    Excerpt,
    Paragraph,
    ReadWarning,
    Section,
    Table,
    parse,
    read,
    read_records,
    read_text,
)
from seams._native import (
    ArrowColumn,
    CastError,
    Chunk,
    ChunkStream,
    DeclinedError,
    Dialog,
    QuoteError,
    ReadError,
    Sentence,
    SentenceStream,
    SpecError,
    Splitter,
    __version__,
    split,
)
from seams._quote import Answer, Difference, NearPassage, Passage, Stats, quote
from seams._script import Cast, Character, Piece, Script, cast, script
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
    "ArrowColumn",
    "Cast",
    "CastError",
    "Character",
    "Chunk",
    "ChunkStream",
    "Chunker",
    "Comparison",
    "DeclinedError",
    "Dialog",
    "Difference",
    "Document",
    "DocumentSentence",
    "Excerpt",
    "Explanation",
    "NearPassage",
    "Paragraph",
    "Passage",
    "Piece",
    "QuoteError",
    "ReadError",
    "ReadWarning",
    "Report",
    "Score",
    "Script",
    "Seam",
    "Section",
    "Sentence",
    "SentenceStream",
    "SpecError",
    "Splitter",
    "Stats",
    "Table",
    "__version__",
    "cast",
    "check",
    "diff",
    "explain",
    "learn",
    "parse",
    "quote",
    "read",
    "read_records",
    "read_text",
    "score",
    "script",
    "specs",
    "split",
]
