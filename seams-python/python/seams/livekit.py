"""A sentence tokenizer for LiveKit Agents. It needs `pip install 'seams-dfa[livekit]'`."""

from typing import Literal

try:
    from livekit.agents import tokenize
    from livekit.agents.tokenize import SentenceStream, TokenData
    from livekit.agents.utils import shortuuid
except ImportError as error:
    raise ImportError("seams.livekit needs `pip install 'seams-dfa[livekit]'`") from error

from seams import _speech
from seams._native import Chunk, ChunkStream, Splitter

__all__ = ["SentenceTokenizer"]


class SentenceTokenizer(tokenize.SentenceTokenizer):
    """Cuts a model's reply into what to say next, with no markup, code or `<think>` block.

    >>> SentenceTokenizer().tokenize("Dr. Lee will see you **today**. It costs $4.50 to park.")
    ['Dr. Lee will see you today.', 'It costs $4.50 to park.']

    A token ends at the first sentence end past `min_size` characters, and a segment's first may end at a
    clause. None is over `max_size`. `language` serves where LiveKit names none, and `splitter` overrides
    both. The `format` "text" keeps markup, such as the tags of a speech engine. With `retain_format`, a
    token starts with a space if something stood before it, so that tokens join into a transcript.

    Leave "filter_markdown" out of `AgentSession`'s `tts_text_transforms`. It drops the fences that mark code.
    """

    def __init__(
        self,
        *,
        max_size: int = _speech.MAX_SIZE,
        min_size: int = _speech.MIN_SIZE,
        language: str | None = None,
        splitter: Splitter | None = None,
        format: Literal["text", "markdown"] = "markdown",
        retain_format: bool = False,
    ) -> None:
        self._limits, self._language, self._splitter = (max_size, min_size), language, splitter
        self._format, self._retain_format = format, retain_format
        self._tokens(None)  # refuses bad options now, and not in the middle of a call

    def tokenize(self, text: str, *, language: str | None = None) -> list[str]:
        """Return the tokens that a stream would give for `text`."""
        tokens = self._tokens(language)
        return tokens.push(text) + tokens.finish()

    def stream(self, *, language: str | None = None) -> SentenceStream:
        """Return a new stream, for one reply."""
        return _Stream(self._tokens(language))

    def _tokens(self, language: str | None) -> "_Tokens":
        chunker = _speech.chunker(*self._limits, self._splitter, language or self._language)
        return _Tokens(chunker.stream(format=self._format), self._retain_format)


class _Tokens:
    def __init__(self, live: ChunkStream, has_spaces: bool) -> None:
        self._live, self._has_spaces, self._end = live, has_spaces, 0

    def push(self, text: str) -> list[str]:
        return [self._token(chunk) for chunk in self._live.push(text)]

    def finish(self) -> list[str]:
        return [self._token(chunk) for chunk in self._live.finish()]

    def _token(self, chunk: Chunk) -> str:
        is_apart, self._end = 0 < self._end < chunk.start, chunk.end
        return " " + chunk.plain if self._has_spaces and is_apart else chunk.plain


class _Stream(SentenceStream):
    def __init__(self, tokens: _Tokens) -> None:
        super().__init__()
        self._tokens, self._segment = tokens, shortuuid()

    def push_text(self, text: str) -> None:
        self._check_not_closed()
        self._send(self._tokens.push(text))

    def flush(self) -> None:
        """To LiveKit this ends a segment, so what follows is a new text."""
        self._check_not_closed()
        self._send(self._tokens.finish())
        self._segment = shortuuid()

    def end_input(self) -> None:
        self.flush()
        self._do_close()

    async def aclose(self) -> None:
        """As at an interruption, what is pending is never said."""
        self._do_close()

    def _send(self, tokens: list[str]) -> None:
        for token in tokens:
            self._event_ch.send_nowait(TokenData(segment_id=self._segment, token=token))
