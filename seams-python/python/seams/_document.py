"""Reads files as the command line does: plain text, Markdown, HTML, EPUB, Word, subtitles and JSON lines."""

import json
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from seams._native import Dialog, Parsed, Records, Spans, Splitter, decode

Source = str | os.PathLike[str] | bytes
_Kind = Literal["prose", "heading", "item", "cell", "code", "note", "epigraph"]
_Matter = Literal["front", "body", "back"]


class ReadWarning(UserWarning):
    """A guess about a file, such as its encoding, or an oddity in it."""


@dataclass(frozen=True, kw_only=True)
class _Stretch:
    plain: str
    """What a reader sees."""
    kind: _Kind
    headings: tuple[str, ...]
    """The titles above it, outermost first."""
    text: str = field(repr=False)
    """Exactly its source, which is `document.sources[part][start:end]`."""
    start: int = field(repr=False)
    end: int = field(repr=False)
    part: str | None = field(repr=False)
    """In an EPUB book or a Word document, the name of the file that it is in."""
    # A pickle may lack the rest, so they have defaults.
    matter: _Matter = field(default="body", repr=False)
    is_body: bool = field(default=True, repr=False)
    """Whether it is in the body, and in none of the body's notes."""
    page: str | None = field(default=None, repr=False)
    """The label of the page on which it starts, where pages are marked."""
    plain_span: tuple[int, int] | None = field(default=None, repr=False, compare=False)
    """Its start and end in `document.plain`."""


@dataclass(frozen=True, kw_only=True)
class DocumentSentence(_Stretch):
    """One sentence of a document, or a whole block of code."""

    paragraph: int
    """The index in `Document.paragraphs` of the one in which it starts."""
    dialog: tuple[Dialog, ...] = field(repr=False)
    plain_dialog: tuple[Dialog, ...] = field(default=(), repr=False, compare=False)
    """The same spans, with their offsets in `document.plain`."""
    start_time: float | None = field(default=None, repr=False)
    """In subtitles, the second at which its first cue starts."""
    end_time: float | None = field(default=None, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return its fields, as a row of `seams split --format jsonl` has them."""
        names = ["plain", "kind", "matter", "text", "start", "end", "part", "paragraph"]
        names += [it for it in ["page", "start_time", "end_time"] if getattr(self, it) is not None]
        row = {name: getattr(self, name) for name in names}
        return row | {"headings": list(self.headings), "dialog": [span.to_dict() for span in self.dialog]}


@dataclass(frozen=True, kw_only=True)
class Paragraph(_Stretch):
    """A paragraph, or something else that stands apart as one does."""

    sentences: list[DocumentSentence] = field(repr=False)
    """All that have text in it, so one that runs over a break is in two paragraphs."""
    starts_scene: bool = field(default=False, repr=False)
    """Whether a rule or an ornament stands before it."""
    is_ornament: bool = field(default=False, repr=False)
    """Whether it only marks a break or the end, as `* * *` does."""


@dataclass(frozen=True, kw_only=True)
class Table:
    """A table. Each cell is a list of its paragraphs, which may be empty."""

    rows: list[list[list[Paragraph]]] = field(repr=False)
    header_rows: int
    """How many of the first rows are its header."""


class Excerpt(NamedTuple):
    """A stretch of the source, whose text is `document.sources[part][start:end]`."""

    start: int
    end: int
    part: str | None
    text: str


@dataclass(frozen=True, kw_only=True)
class Section:
    """A heading, or an entry of a book's table of contents, with all that stands under it."""

    title: str
    level: int
    """From 1, with gaps. Each section inside it has a higher number."""
    parent: int | None
    """The index in `Document.sections` of the one that it is in."""
    paragraphs: list[Paragraph] = field(repr=False)
    """With its heading, and those of the sections inside it."""
    matter: _Matter = field(default="body", repr=False)
    is_chapter: bool = field(default=False, repr=False)

    @property
    def sentences(self) -> list[DocumentSentence]:
        return list({id(it): it for paragraph in self.paragraphs for it in paragraph.sentences}.values())


@dataclass(frozen=True, kw_only=True)
class Document:
    """A text with its structure, from `read` or `parse`."""

    format: str
    language: str | None
    """The language that it declares, as a tag such as "en-GB"."""
    notices: list[str]
    """What was guessed or found odd. Each has been issued as a `ReadWarning` too."""
    plain: str = field(repr=False)
    """What a reader sees, with a blank line between paragraphs."""
    sources: dict[str | None, str] = field(repr=False)
    """The text that offsets are into: under None, or for a book under the name of each part."""
    sections: list[Section] = field(repr=False)
    paragraphs: list[Paragraph] = field(repr=False)
    sentences: list[DocumentSentence] = field(repr=False)
    tables: list[Table] = field(repr=False)
    metadata: dict[str, Any] = field(repr=False)
    """Its `title`, a book's `author`, and the fields of a YAML or TOML header."""
    _parsed: Parsed = field(repr=False, compare=False)

    @property
    def title(self) -> str | None:
        title = self.metadata.get("title")
        return title if isinstance(title, str) else None

    @property
    def chapters(self) -> list[Section]:
        return [section for section in self.sections if section.is_chapter]

    def locate(self, start: int, end: int) -> list[Excerpt]:
        """Return the source of `plain[start:end]`, with the markup at its edges: an excerpt for each part.

        >>> parse("It is **quick**.", "markdown").locate(6, 11)
        [Excerpt(start=6, end=15, part=None, text='**quick**')]
        """
        places = self._spans.locate(start, end)
        return [Excerpt(start, end, part, self.sources[part][start:end]) for part, start, end in places]

    def in_plain(self, start: int, end: int, part: str | None = None) -> tuple[int, int] | None:
        """Return the span of `plain` that `sources[part][start:end]` shows, or None if it shows nothing.

        >>> parse("It is **quick**.", "markdown").in_plain(6, 15)
        (6, 11)
        """
        return self._spans.in_plain(part, start, end)

    @cached_property
    def _spans(self) -> Spans:
        return Spans(self._parsed)


def read(
    source: Source,
    *,
    format: Literal["auto", "text", "markdown", "html", "epub", "docx", "subtitles"] = "auto",
    encoding: str | None = None,
    splitter: Splitter | None = None,
) -> Document:
    """Read a file, compressed or not, by its path or as its bytes.

    "auto" goes by the file's extension and first bytes. `splitter` sets what
    sentences are, and how plain text marks its paragraphs.

    Raises `OSError` if it cannot be read, and `ReadError` if it is not text, is damaged or is over a limit.
    """
    splitter = splitter or Splitter()
    document = _document(Parsed.read(source, format, encoding, splitter), splitter)
    _warn(source, document.notices)
    return document


def parse(
    text: str, format: Literal["text", "markdown", "html", "subtitles"], *, splitter: Splitter | None = None
) -> Document:
    """Read a document that is a string already.

    >>> parse("# Tools\\n\\nRun `ls. Now`. **It is quick.**", "markdown").sentences[-1]
    DocumentSentence(plain='It is quick.', kind='prose', headings=('Tools',), paragraph=1)
    """
    splitter = splitter or Splitter()
    document = _document(Parsed.parse(text, format, splitter), splitter)
    _warn(None, document.notices)
    return document


def read_text(source: Source, *, encoding: str | None = None) -> str:
    """Return the text of a file, compressed or not, by its path or as its bytes.

    The encoding is that of a byte order mark, or `encoding`, or a guess. Line ends stay as they are, and so
    does the mark of UTF-8. Each guess and oddity is a `ReadWarning`.
    """
    text, notices = decode(source, encoding)
    _warn(source, notices)
    return text


def read_records(source: Source, field: str = "text") -> Iterator[tuple[int, str]]:
    """Yield the number and the text of each record of JSON lines. A bad one is a `ReadWarning`.

    >>> list(read_records(b'{"text": "One."}\\n{"text": "Two."}'))
    [(1, 'One.'), (2, 'Two.')]
    """
    records = Records(source)
    while lot := records.next_lot(field):
        _warn(source, lot[1])
        yield from lot[0]


def _warn(source: Source | None, notices: list[str]) -> None:
    name = "" if source is None or isinstance(source, bytes | bytearray) else f"{os.fspath(source)!r}: "
    for notice in notices:
        warnings.warn(name + notice, ReadWarning, stacklevel=3)


def _document(parsed: Parsed, splitter: Splitter) -> Document:
    paragraphs = [
        Paragraph(
            **_stretch(*stretch),
            kind=kind,
            matter=matter,
            headings=tuple(headings),
            sentences=[],
            is_body=is_body,
            starts_scene=starts_scene,
            is_ornament=is_ornament,
        )
        for stretch, kind, matter, headings, (is_body, starts_scene, is_ornament) in parsed.paragraphs()
    ]
    sentences = _sentences(parsed, splitter, paragraphs)
    format, language, plain, metadata = parsed.summary()
    return Document(
        format=format,
        language=language,
        notices=parsed.notices(),
        plain=plain,
        sources=dict(parsed.sources()),
        sections=[
            Section(
                title=title,
                level=level,
                parent=parent,
                paragraphs=paragraphs[start:end],
                matter=matter,
                is_chapter=is_chapter,
            )
            for title, level, parent, (start, end), matter, is_chapter in parsed.sections()
        ],
        paragraphs=paragraphs,
        sentences=sentences,
        tables=[
            Table(
                rows=[[paragraphs[start:end] for start, end in row] for row in rows], header_rows=header_rows
            )
            for rows, header_rows in parsed.tables()
        ],
        metadata=json.loads(metadata),
        _parsed=parsed,
    )


def _sentences(parsed: Parsed, splitter: Splitter, paragraphs: list[Paragraph]) -> list[DocumentSentence]:
    """Return them all, and give each to its paragraphs."""
    sentences = []
    for stretch, (first, end), dialog, plain_dialog, times in parsed.sentences(splitter):
        own, (start_time, end_time) = paragraphs[first], times or (None, None)
        sentence = DocumentSentence(
            **_stretch(*stretch),
            paragraph=first,
            kind=own.kind,
            matter=own.matter,
            is_body=own.is_body,
            headings=own.headings,
            dialog=tuple(dialog),
            plain_dialog=tuple(plain_dialog),
            start_time=start_time,
            end_time=end_time,
        )
        sentences.append(sentence)
        for paragraph in paragraphs[first:end]:
            paragraph.sentences.append(sentence)
    return sentences


def _stretch(
    place: tuple[str, int, int, str | None], plain: str, start: int, end: int, page: str | None
) -> dict[str, Any]:
    source = dict(zip(("text", "start", "end", "part"), place, strict=True))
    return source | {"plain": plain, "plain_span": (start, end), "page": page}
