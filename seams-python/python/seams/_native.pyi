# Editors show these docstrings and `help` shows the extension's, so a test keeps the two the same.

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias, final

from typing_extensions import Self

__all__ = [
    "DEFAULT_PAGE_SIZE",
    "ArrowColumn",
    "Book",
    "CastError",
    "Check",
    "Chunk",
    "ChunkStream",
    "DeclinedError",
    "Dialog",
    "NativeChunker",
    "Parsed",
    "QuoteError",
    "ReadError",
    "Records",
    "Sentence",
    "SentenceStream",
    "Spans",
    "SpecError",
    "Splitter",
    "__version__",
    "_unpickle_splitter_v1",
    "answer_json",
    "cast_toml",
    "decode",
    "diff_json",
    "explain_json",
    "learn_toml",
    "score_json",
    "specs_json",
    "split",
]

__version__: Final[str]
DEFAULT_PAGE_SIZE: Final[int]

_Layout: TypeAlias = Literal["blank", "line", "indent", "double", "double-indent", "auto"]
_Source: TypeAlias = str | os.PathLike[str] | bytes
_Kind: TypeAlias = Literal["prose", "heading", "item", "cell", "code", "note", "epigraph"]
_Place: TypeAlias = tuple[str, int, int, str | None]
_Stretch: TypeAlias = tuple[_Place, str, int, int, str | None]
_Span: TypeAlias = tuple[int, int]
_Matter: TypeAlias = Literal["front", "body", "back"]

def split(text: str) -> list[str]:
    """Return the sentences of `text`, exactly as they stand in it, by its own language and layout."""

@final
class Splitter:
    """Splits text into sentences. It is immutable, can be shared by threads, and pickles."""

    def __new__(cls, spec: str | os.PathLike[str] = "auto", *, paragraphs: _Layout = "auto") -> Self: ...
    def split(self, text: str) -> list[str]:
        """Return the sentences of `text`, exactly as they stand in it."""

    def sentences(self, text: str) -> list[Sentence]:
        """Return the sentences of `text`, each with its offsets and dialog."""

    def split_batch(self, texts: Iterable[str], *, jobs: int | None = None) -> list[list[str]]:
        """Return what `split` gives for each of `texts`, in order."""

    def sentences_batch(self, texts: Iterable[str], *, jobs: int | None = None) -> list[list[Sentence]]:
        """Return what `sentences` gives for each of `texts`, in order."""

    def split_arrow(self, column: object, *, details: bool = False, jobs: int | None = None) -> ArrowColumn:
        """Return what `split` gives for each row of an Arrow column of strings, as a column of lists."""

    def stream(self) -> SentenceStream:
        """Return a new stream, for text that arrives in chunks. There "auto" is English."""

    @property
    def spec(self) -> str:
        """The name or path of the spec."""

    @property
    def paragraphs(self) -> _Layout:
        """How texts mark their paragraphs, such as "blank" or "line"."""

    @property
    def fingerprint(self) -> int:
        """A hash of the spec's tables, to tell whether stored results came from the same rules."""

@final
class SentenceStream:
    """Splits text that arrives in chunks. Get one from `Splitter.stream()`."""

    def push(self, chunk: str) -> list[Sentence]:
        """Take the next chunk, and return the sentences that it decides."""

    def finish(self) -> list[Sentence]:
        """End the text, and return the sentences that are left."""

    @property
    def held(self) -> int:
        """How many characters have been pushed and are not yet decided."""

@final
class Sentence:
    """One sentence. `whole[sentence.start:sentence.end] == sentence.text`."""

    def __new__(cls, text: str, start: int, end: int, dialog: Sequence[Dialog]) -> Self: ...
    @property
    def text(self) -> str:
        """The sentence, exactly as it stands in the text."""

    @property
    def start(self) -> int:
        """The index in the whole text of its first character."""

    @property
    def end(self) -> int:
        """The index past its last character."""

    @property
    def dialog(self) -> tuple[Dialog, ...]:
        """Its outermost pairs, such as quotes and brackets, in order."""

    def to_dict(self) -> dict[str, Any]:
        """Return its fields, as a row of `seams split --format jsonl` has them."""

@final
class Dialog:
    """A stretch of a sentence that is inside a pair of marks, the marks included."""

    def __new__(
        cls, start: int, end: int, pair: str, role: str | None = None, continues: bool = False
    ) -> Self: ...
    @property
    def start(self) -> int:
        """The index in the whole text of the opening mark, or of the sentence if that is later."""

    @property
    def end(self) -> int:
        """The index past the closing mark, or past the sentence if that is sooner."""

    @property
    def pair(self) -> str:
        """The spec's name for the pair, such as "double" or "round"."""

    @property
    def role(self) -> str | None:
        """One of "speech", "quoted" and "aside", or None if the spec does not say."""

    @property
    def continues(self) -> bool:
        """Whether it ends with its paragraph, unclosed, and runs on in the next."""

    def to_dict(self) -> dict[str, Any]:
        """Return its fields, as a row of `seams split --format jsonl` has them."""

class ReadError(ValueError):
    """A file is not text, is damaged or protected, or is over a limit."""

@final
class Parsed:
    @staticmethod
    def read(source: _Source, format: str, encoding: str | None, splitter: Splitter) -> Parsed: ...
    @staticmethod
    def parse(text: str, format: str, splitter: Splitter) -> Parsed: ...
    def summary(self) -> tuple[str, str | None, str, str]: ...
    def notices(self) -> list[str]: ...
    def sources(self) -> list[tuple[str | None, str]]: ...
    def sections(self) -> list[tuple[str, int, int | None, _Span, _Matter, bool]]: ...
    def tables(self) -> list[tuple[list[list[_Span]], int]]: ...
    def paragraphs(self) -> list[tuple[_Stretch, _Kind, _Matter, list[str], tuple[bool, bool, bool]]]: ...
    def sentences(
        self, splitter: Splitter
    ) -> list[tuple[_Stretch, _Span, list[Dialog], list[Dialog], tuple[float, float] | None]]: ...

@final
class Spans:
    def __new__(cls, parsed: Parsed) -> Self: ...
    def locate(self, start: int, end: int) -> list[tuple[str | None, int, int]]: ...
    def in_plain(self, part: str | None, start: int, end: int) -> _Span | None: ...

@final
class Records:
    def __new__(cls, source: _Source) -> Self: ...
    def next_lot(self, field: str) -> tuple[list[tuple[int, str]], list[str]] | None: ...

def decode(source: _Source, encoding: str | None) -> tuple[str, list[str]]: ...

@final
class Chunk:
    """One chunk. `whole[chunk.start:chunk.end] == chunk.text`."""

    def __new__(
        cls,
        text: str,
        start: int,
        end: int,
        size: int,
        cut: str,
        plain: str | None = None,
        headings: Sequence[str] = (),
        part: str | None = None,
        kind: str = "prose",
        matter: str | None = None,
        page: str | None = None,
        meta_json: str | None = None,
    ) -> Self: ...
    def to_dict(self) -> dict[str, Any]:
        """Return its fields as `json.dumps` takes them, with the keys of a row of `seams chunk`."""

    @property
    def text(self) -> str:
        """The chunk, exactly as it stands in the source."""

    @property
    def start(self) -> int:
        """The index in the source of its first character."""

    @property
    def end(self) -> int:
        """The index past its last character."""

    @property
    def size(self) -> int:
        """The size of `plain`, as the chunker measures it."""

    @property
    def cut(self) -> str:
        """The level at which it ended, such as "paragraph", "sentence" or "clause"."""

    @property
    def plain(self) -> str:
        """What to embed or speak: the text, less any markup."""

    @property
    def headings(self) -> tuple[str, ...]:
        """The titles above all of it, outermost first."""

    @property
    def part(self) -> str | None:
        """In an EPUB book, the name of the file that its offsets are into."""

    @property
    def kind(self) -> _Kind:
        """What its blocks are, headings aside, such as "code" or "cell". If they differ, it is "prose"."""

    @property
    def matter(self) -> _Matter | None:
        """In a document, "front", "body" or "back"."""

    @property
    def page(self) -> str | None:
        """The label of the page on which it starts, where pages are marked."""

    @property
    def meta(self) -> dict[str, Any]:
        """Its document's title, and the fields of a YAML or TOML header. Comparisons ignore it."""

@final
class ChunkStream:
    """Chunks text as a model writes it. Get one from `Chunker.stream()`."""

    def push(self, piece: str) -> list[Chunk]:
        """Take the next piece of the text, and return the chunks that it makes sure."""

    def flush(self) -> list[Chunk]:
        """Return all that is pending as chunks. The text goes on, and an open quotation stays open."""

    def pause(self) -> list[Chunk]:
        """Flush as at a timeout: a last word or number that may be unfinished still waits."""

    def finish(self) -> list[Chunk]:
        """End the text, and return the chunks that are left."""

    @property
    def pending(self) -> str:
        """What has been pushed and is in no chunk yet."""

@final
class ArrowColumn:
    """An Arrow array. Give it to `pyarrow.array`, `polars.Series` or a pandas frame, or iterate over it."""

    def __arrow_c_array__(self, requested_schema: object | None = None) -> tuple[object, object]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, key: int, /) -> list[Any] | None: ...
    def __iter__(self) -> Iterator[list[Any] | None]: ...

@final
class NativeChunker:
    def __new__(
        cls, options: Mapping[str, int], size: str | Callable[[str], int], splitter: Splitter
    ) -> Self: ...
    def split(self, text: str, format: str) -> list[str]: ...
    def chunks(self, text: str, format: str) -> list[Chunk]: ...
    def document_chunks(self, parsed: Parsed) -> list[Chunk]: ...
    def split_arrow(self, column: object, format: str, jobs: int | None) -> ArrowColumn: ...
    def stream(self, format: str) -> ChunkStream: ...

@final
class Book:
    def __new__(cls, parsed: Parsed, splitter: Splitter, cast: str | None, origin: str) -> Self: ...
    def cast_json(self) -> str: ...
    def pieces_json(self, max_size: int) -> str: ...
    def render(self, max_size: int, format: str) -> str: ...
    def write_chapters(self, max_size: int, folder: str | os.PathLike[str], format: str) -> list[Path]: ...

def cast_toml(json: str) -> str: ...

class CastError(ValueError):
    """A cast has a fault. `line` is its line in the TOML."""

    line: int

class SpecError(ValueError):
    """A spec cannot be read, or fails its proof."""

    codes: tuple[str, ...]

class QuoteError(ValueError):
    """A request has no answer. The message says what the text does have, or what to do instead."""

class DeclinedError(QuoteError):
    """A request does not ask for a passage of the text. The message lists requests that work."""

@final
class Check:
    def __new__(cls, spec: str | os.PathLike[str], base: str | os.PathLike[str] | None) -> Self: ...
    def diagnostics(self) -> str: ...
    def render(self, format: str) -> str: ...

def explain_json(text: str, spec: str | os.PathLike[str], paragraphs: str) -> tuple[str, str]: ...
def diff_json(old: str | os.PathLike[str], new: str | os.PathLike[str]) -> tuple[str, str]: ...
def score_json(
    gold: str, is_lines: bool, spec: str | os.PathLike[str], separator: str
) -> tuple[str, str]: ...
def learn_toml(texts: Iterable[str], spec: str | os.PathLike[str], paragraphs: str) -> str: ...
def specs_json() -> str: ...
def answer_json(
    text: str | Parsed,
    request: str,
    is_query: bool,
    cursor: str | None,
    page_size: int | None,
    splitter: Splitter,
) -> str: ...
def _unpickle_splitter_v1(spec: str, paragraphs: str, chain: Sequence[tuple[str, str]]) -> Splitter: ...
