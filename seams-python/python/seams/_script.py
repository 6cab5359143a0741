"""`seams.cast` and `seams.script`: who speaks in a book, and the book in pieces of one voice each."""

import json
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, final, overload

from seams._document import Document, read_text
from seams._native import Book, Parsed, Splitter, cast_toml

_Format = Literal["text", "jsonl", "ssml"]


@dataclass
class Character:
    """One who may speak."""

    name: str
    """What a script calls them."""
    aliases: list[str] = field(default_factory=list)
    """What else the book calls them."""
    pronoun: Literal["he", "she", "they", "it"] | None = None
    """With None, it is told from the book."""
    narrator: bool = False
    """Whether they are the book's "I"."""
    turns: int = 0
    """How often they speak, in a cast that was found."""


class Cast(list[Character]):
    """A list of characters, which you may correct. As a `str`, it is the TOML that `seams cast` prints."""

    def __str__(self) -> str:
        for character in self:
            if not isinstance(character, Character):
                raise TypeError(f"a cast must hold Character, not {type(character).__name__}")
        return cast_toml(json.dumps([asdict(character) for character in self]))


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Something that one voice says in one go."""

    start: int = field(repr=False)
    end: int = field(repr=False)
    text: str = field(repr=False)
    """Exactly the source from `start` to `end`."""
    part: str | None = field(default=None, repr=False)
    """In an EPUB book or a Word document, the name of the file that it is in."""
    plain: str
    """What to say."""
    speaker: str | None
    """A name of the cast, or "unknown". Narration has None."""
    sure: bool
    """Whether the speaker needs no checking."""
    why: str | None
    """For speech, the cue that decided, such as "tag", "pronoun", "address" or "turn"."""
    chapter: int = field(repr=False)
    """Counted through the whole body, from 1."""
    title: str = field(repr=False)
    """That of its chapter."""
    pause: Literal["none", "sentence", "paragraph", "scene", "heading", "chapter"]
    """What follows it."""

    def to_dict(self) -> dict[str, Any]:
        """Return its fields, as a row of `seams script --format jsonl` has them."""
        return {key: value for key, value in vars(self).items() if key != "part" or value is not None}


@final
class Script(Sequence[Piece]):
    """The pieces of a book's body, in order. Get one from `script`. It does not pickle, but its pieces do."""

    def __init__(self, book: Book, max_size: int) -> None:
        self._book, self._max_size = book, max_size
        self._pieces = [Piece(**row) for row in json.loads(book.pieces_json(max_size))]

    @cached_property
    def cast(self) -> Cast:
        """The cast that was given or found, the busiest speaker first."""
        return _cast_of(self._book)

    def render(self, format: _Format = "text") -> str:
        """Return what `seams script` prints, so offsets in "jsonl" count bytes."""
        return self._book.render(self._max_size, format)

    def write_chapters(self, folder: str | os.PathLike[str], format: _Format = "text") -> list[Path]:
        """Write a file for each chapter, as `--out-dir` does, and return their paths.

        Raises `FileExistsError` if a file is in the way that it did not write, or that has been changed.
        """
        return self._book.write_chapters(self._max_size, folder, format)

    @overload
    def __getitem__(self, index: int) -> Piece: ...
    @overload
    def __getitem__(self, index: slice) -> list[Piece]: ...
    def __getitem__(self, index: int | slice) -> Piece | list[Piece]:
        return self._pieces[index]

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Script of {len(self)} pieces>"


def cast(text: str | Document, *, splitter: Splitter | None = None) -> Cast:
    """Find the characters of a book, the busiest speaker first.

    >>> [it.name for it in cast('"Is it far?" asked Nora.\\n\\n"A mile," said Tom.\\n\\n"Then we walk."')]
    ['Nora', 'Tom']
    """
    return _cast_of(_book(text, splitter))


def script(
    text: str | Document,
    cast: Iterable[Character] | str | os.PathLike[str] | None = None,
    *,
    max_size: int = 250,
    splitter: Splitter | None = None,
) -> Script:
    """Turn a book's body into pieces of one voice each, with at most `max_size` characters to say.

    `cast` is some characters, the path of a cast file, or its TOML, which is any `str` that is empty or has a
    line end or a `=`. With None, the cast is found. A fault in one raises `CastError`.

    >>> script('"Is it far?" asked Nora.')[0]
    Piece(plain='Is it far?', speaker='Nora', sure=True, why='tag', pause='none')
    """
    if operator.index(max_size) < 1:
        raise ValueError(f"max_size must be at least 1, not {max_size}")
    if cast is None or (isinstance(cast, str) and (not cast or "\n" in cast or "=" in cast)):
        book = _book(text, splitter, cast)
    elif isinstance(cast, str | os.PathLike):
        book = _book(text, splitter, read_text(cast), f"{os.fspath(cast)!r}: ")
    else:
        book = _book(text, splitter, str(Cast(cast)))
    return Script(book, max_size)


def _cast_of(book: Book) -> Cast:
    return Cast(Character(**it) for it in json.loads(book.cast_json()))


def _book(text: str | Document, splitter: Splitter | None, toml: str | None = None, origin: str = "") -> Book:
    splitter = splitter or Splitter()
    parsed = text._parsed if isinstance(text, Document) else Parsed.parse(text, "text", splitter)
    return Book(parsed, splitter, toml, origin)
