"""`seams.quote`, and the types of its answers."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any

from seams._document import Document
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
    plain: str | None = field(default=None, repr=False)
    """In a document with markup, what a reader sees of it."""
    part: str | None = field(default=None, repr=False)
    """In an EPUB book, the name of the file that the offsets and lines are of."""
    headings: tuple[str, ...] = field(default=(), repr=False)
    """The titles of the sections that it begins in, outermost first."""
    page: str | None = field(default=None, repr=False)
    """The label of the page that it begins on, where pages are marked."""
    speaker: str | None = field(default=None, repr=False)
    """Whose speech it holds, if that is one character's. A guess is given only where speech was asked for."""
    sure: bool | None = field(default=None, repr=False)
    """Whether that speaker needs no checking."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """Words of a quotation, and those that the text has in their place. Either may be empty."""

    quoted: str
    found: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NearPassage:
    """A passage that is like a quotation, but is not it."""

    passage: Passage
    differences: list[Difference]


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
    chapters: int = 0
    """Those of the body."""
    pages: int = 0
    """Those that begin in it, where pages are marked."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """The answer to a request, or one page of it."""

    query: dict[str, Any]
    """What was asked, as `quote` takes it back."""
    passages: list[Passage]
    """In the text's order. Empty for statistics, and for a search with no match."""
    more: bool
    """Whether another page follows. To get it, ask the same again with the cursor."""
    cursor: str | None = None
    """Where the reader now is. Pass it back to step from here, or to get the next page."""
    matches: int | None = None
    """For a search, how often the phrase occurs in its scope, or else in the whole text."""
    stats: Stats | None = None
    """For statistics, the counts."""
    note: str | None = None
    """What the reader should know, such as that a range was cut short."""
    understood: str = ""
    """How the request was understood, in plain words."""
    nearest: list[NearPassage] = field(default_factory=list)
    """For a phrase of several words that has no match, the passages most like it. They are not exact."""


def _set_state(self: Passage | Stats | Answer, state: list[object]) -> None:
    """A pickle lists the fields that its release had. Later ones get their defaults."""
    for index, it in enumerate(fields(self)):
        default = it.default if it.default_factory is MISSING else it.default_factory()
        object.__setattr__(self, it.name, state[index] if index < len(state) else default)


# Python 3.10 would replace a method of this name in the class's body.
for _class in (Passage, Stats, Answer):
    setattr(_class, "__setstate__", _set_state)  # noqa: B010


def quote(
    text: str | Document,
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
    `splitter` sets what sentences and paragraphs are. For a `Document` with markup, the request
    is put to what a reader sees, which each passage has as `plain`.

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
    source = text._parsed if isinstance(text, Document) else text
    answer = json.loads(answer_json(source, wording, is_query, cursor, page_size, splitter))
    answer["passages"] = [_passage(passage) for passage in answer["passages"]]
    answer["nearest"] = [_near(**near) for near in answer.get("nearest", [])]
    if "stats" in answer:
        answer["stats"] = Stats(**answer["stats"])
    return Answer(**answer)


def _passage(row: dict[str, Any]) -> Passage:
    return Passage(headings=tuple(row.pop("headings", ())), **row)


def _near(passage: dict[str, Any], differences: list[dict[str, str]]) -> NearPassage:
    return NearPassage(passage=_passage(passage), differences=[Difference(**it) for it in differences])
