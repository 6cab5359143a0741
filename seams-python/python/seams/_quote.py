"""`seams.quote`, and the types of its answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from seams._native import DEFAULT_PAGE_SIZE, Splitter, answer_json


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A stretch of the text. `whole[passage.start:passage.end] == passage.text`."""

    text: str
    start: int
    end: int
    line: int
    """The line that it begins on, from 1."""
    end_line: int
    """The line that it ends on."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """How much a text holds."""

    words: int
    lines: int
    sentences: int
    paragraphs: int
    headings: int
    characters: int
    """Without a leading byte order mark."""
    bytes: int
    """Of UTF-8."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """The answer to a request, or one page of it."""

    query: dict[str, Any]
    """How the request was understood."""
    passages: list[Passage]
    """In the text's order. Empty for statistics, and for a search with no match."""
    more: bool
    """Whether another page follows. To get it, ask the same again with the cursor."""
    cursor: str | None = None
    """Where the reader now is. Pass it back to step from here, or to get the next page."""
    matches: int | None = None
    """For a search, how often the phrase occurs in the whole text."""
    stats: Stats | None = None
    """For statistics, the counts."""
    note: str | None = None
    """What the reader should know, such as that a range was cut short."""


def quote(
    text: str,
    request: str | Mapping[str, Any],
    *,
    cursor: str | None = None,
    page_size: int | None = DEFAULT_PAGE_SIZE,
    splitter: Splitter | None = None,
) -> Answer:
    """Answer a request with the exact words of `text`.

    `request` is plain English, such as "the last two sentences", or a query like `Answer.query`.
    `cursor` comes from an earlier answer: it is where "next" and "previous" start, or the page to
    go on from. A page has at most `page_size` bytes of text; None gives the whole answer at once.
    `splitter` sets what sentences and paragraphs are.

    Raises `QuoteError` if there is no answer, and its subclass `DeclinedError` if the request does
    not ask for a passage.

    >>> quote("It rained. Dr. Lee stayed in.", "the last sentence").passages
    [Passage(text='Dr. Lee stayed in.', start=11, end=29, line=1, end_line=1)]
    """
    if not isinstance(request, str | Mapping):
        raise TypeError(f"request must be str or a mapping, not {type(request).__name__}")
    is_query = not isinstance(request, str)
    wording = request if isinstance(request, str) else json.dumps(dict(request), ensure_ascii=False)
    splitter = Splitter() if splitter is None else splitter
    fields = json.loads(answer_json(text, wording, is_query, cursor, page_size, splitter))
    fields["passages"] = [Passage(**passage) for passage in fields["passages"]]
    if "stats" in fields:
        fields["stats"] = Stats(**fields["stats"])
    return Answer(**fields)
