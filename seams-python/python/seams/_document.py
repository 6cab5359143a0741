"""Reads files as the command line does: plain text, Markdown, HTML, EPUB and JSON lines."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from seams._native import Dialog, Parsed, Records, Splitter, decode

Source = str | os.PathLike[str] | bytes
_Kind = Literal["prose", "heading", "item", "cell", "code"]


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
    """In an EPUB book, the name of the file that it is in."""


@dataclass(frozen=True, kw_only=True)
class DocumentSentence(_Stretch):
    """One sentence of a document, or a whole block of code."""

    paragraph: int
    """The index in `Document.paragraphs` of the one in which it starts."""
    dialog: tuple[Dialog, ...] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return its fields, as a row of `seams split --format jsonl` has them."""
        row = {it.name: getattr(self, it.name) for it in fields(self)}
        return row | {"headings": list(self.headings), "dialog": [span.to_dict() for span in self.dialog]}


@dataclass(frozen=True, kw_only=True)
class Paragraph(_Stretch):
    """A paragraph, or something else that stands apart as one does."""

    sentences: list[DocumentSentence] = field(repr=False)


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

    @property
    def sentences(self) -> list[DocumentSentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences]


@dataclass(frozen=True, kw_only=True)
class Document:
    """A text with its structure, from `read` or `parse`."""

    format: str
    language: str | None
    """The language that a book or a page declares, as a tag such as "en-GB"."""
    notices: list[str]
    """What was guessed or found odd. Each has been issued as a `ReadWarning` too."""
    plain: str = field(repr=False)
    """What a reader sees, with a blank line between paragraphs."""
    sources: dict[str | None, str] = field(repr=False)
    """The text that offsets are into: under None, or for a book under the name of each part."""
    sections: list[Section] = field(repr=False)
    paragraphs: list[Paragraph] = field(repr=False)
    sentences: list[DocumentSentence] = field(repr=False)
    _parsed: Parsed = field(repr=False, compare=False)


def read(
    source: Source,
    *,
    format: Literal["auto", "text", "markdown", "html", "epub"] = "auto",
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
    text: str, format: Literal["text", "markdown", "html"], *, splitter: Splitter | None = None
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
        Paragraph(**_place(*place), plain=plain, kind=kind, headings=tuple(headings), sentences=[])
        for place, plain, kind, headings in parsed.paragraphs()
    ]
    for place, plain, index, dialog in parsed.sentences(splitter):
        own = paragraphs[index]
        where: dict[str, Any] = {"paragraph": index, "kind": own.kind, "headings": own.headings}
        own.sentences.append(DocumentSentence(**_place(*place), **where, plain=plain, dialog=tuple(dialog)))
    format, language, plain = parsed.summary()
    return Document(
        format=format,
        language=language,
        notices=parsed.notices(),
        plain=plain,
        sources=dict(parsed.sources()),
        sections=[
            Section(title=title, level=level, parent=parent, paragraphs=paragraphs[start:end])
            for title, level, parent, start, end in parsed.sections()
        ],
        paragraphs=paragraphs,
        sentences=[sentence for paragraph in paragraphs for sentence in paragraph.sentences],
        _parsed=parsed,
    )


def _place(text: str, start: int, end: int, part: str | None) -> dict[str, Any]:
    return {"text": text, "start": start, "end": end, "part": part}
