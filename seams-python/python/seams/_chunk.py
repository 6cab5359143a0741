"""`Chunker`: pieces of text under a size limit."""

import operator
import os
from collections.abc import AsyncIterable, AsyncIterator, Callable
from typing import Any, Literal, final

from seams import _tokens
from seams._document import Document
from seams._native import ArrowColumn, Chunk, ChunkStream, NativeChunker, Splitter

Markup = Literal["text", "markdown", "html"]


@final
class Chunker:
    """Cuts text into chunks of at most `max_size`, each ending at the best level that fits.

    >>> Chunker(30).split("It rained. When it had stopped, we all went out again.")
    ['It rained.', 'When it had stopped,', 'we all went out again.']

    `min_size` ends a chunk at a lower level, down to a clause, sooner than leave it smaller.
    `overlap` starts a chunk with up to so much of the last, in whole sentences or else clauses.
    `eager` ends a chunk at the first sentence end past `min_size`, and the first at a clause too.
    `context` starts a chunk's `plain` with the path of its headings, within the limit.
    `prose` leaves out code, and what a model writes between `<think>` and `</think>`.
    `body` leaves out front matter, back matter and notes.

    `size` is "chars", "bytes", "words", a function from `str` to `int`, a Hugging Face tokenizer, or the
    path of its `tokenizer.json`. `splitter` gives the language, and how paragraphs are marked.

    It is immutable, can be shared by threads, and pickles if `size` does.
    """

    __slots__ = ("_arguments", "_native")

    def __init__(
        self,
        max_size: int,
        *,
        min_size: int = 0,
        overlap: int = 0,
        eager: bool = False,
        context: bool = False,
        prose: bool = False,
        body: bool = False,
        size: Callable[[str], int] | str | os.PathLike[str] | object = len,
        splitter: Splitter | None = None,
    ) -> None:
        limits = {"max_size": max_size, "min_size": min_size, "overlap": overlap}
        for name, limit in limits.items():
            if operator.index(limit) < 0:
                raise ValueError(f"{name} must not be negative, as {limit} is")
        if isinstance(size, os.PathLike) or (isinstance(size, str) and size.endswith(".json")):
            size = _tokens.load(size)
        splitter = Splitter() if splitter is None else splitter
        options = {**limits, "eager": eager, "context": context, "prose": prose, "body": body}
        self._arguments = {**options, "size": size, "splitter": splitter}
        self._native = NativeChunker(options, _measure(size), splitter)

    def split(self, text: str | Document, *, format: Markup = "text") -> list[str]:
        """Return the `plain` of each chunk of `text`: what to embed or speak."""
        if isinstance(text, Document):
            return [chunk.plain for chunk in self.chunks(text)]
        return self._native.split(text, format)

    def chunks(self, text: str | Document, *, format: Markup = "text") -> list[Chunk]:
        """Return the chunks of `text`, each with its offsets, its size and the level at which it ended."""
        if isinstance(text, Document):
            return self._native.document_chunks(text._parsed)
        return self._native.chunks(text, format)

    def split_arrow(self, column: object, *, format: Markup = "text", jobs: int | None = None) -> ArrowColumn:
        """Return what `split` gives for each row of an Arrow column of strings, as a column of lists.

        It uses at most `jobs` threads: by default one a core, or just one if `size` is a Python function.
        """
        return self._native.split_arrow(column, format, jobs)

    def stream(self, *, format: Literal["text", "markdown"] = "text") -> ChunkStream:
        """Return a new stream, for text that a model is still writing."""
        return self._native.stream(format)

    async def astream(
        self,
        pieces: AsyncIterable[str],
        *,
        format: Literal["text", "markdown"] = "text",
        timeout: float | None = None,
    ) -> AsyncIterator[Chunk]:
        """Yield each chunk of `pieces` as soon as it is sure.

        If no piece comes for `timeout` seconds, what is pending is given up, but for a word or a number
        that may be unfinished. That needs asyncio.
        """
        stream = self.stream(format=format)
        if timeout is None:
            async for piece in pieces:
                for chunk in stream.push(piece):
                    yield chunk
        else:
            from seams._pauses import with_pauses  # importing asyncio takes longer than all the rest

            async with with_pauses(pieces, timeout) as paused:
                async for piece_or_pause in paused:
                    for chunk in stream.pause() if piece_or_pause is ... else stream.push(piece_or_pause):
                        yield chunk
        for chunk in stream.finish():
            yield chunk

    def __getstate__(self) -> dict[str, Any]:
        return self._arguments

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Chunker.__init__(self, **arguments)

    def __repr__(self) -> str:
        return f"Chunker({', '.join(f'{name}={value!r}' for name, value in self._arguments.items())})"


def _measure(size: object) -> str | Callable[[str], int]:
    if size is len:
        return "chars"
    if _tokens.is_tokenizer(size):
        return _tokens.counter(size)
    if isinstance(size, str) or callable(size):
        return size
    raise TypeError(
        f"size must be a unit's name, a function, a tokenizer or a path, not {type(size).__name__}"
    )
