"""A text aggregator for Pipecat. It needs `pip install 'seams-dfa[pipecat]'`."""

from collections.abc import AsyncIterator
from typing import Literal

try:
    from pipecat.utils.text.base_text_aggregator import Aggregation, BaseTextAggregator, TextType
except ImportError as error:
    raise ImportError("seams.pipecat needs `pip install 'seams-dfa[pipecat]'`") from error

from seams import _speech
from seams._native import ChunkStream, Splitter

__all__ = ["SeamsTextAggregator"]


class SeamsTextAggregator(BaseTextAggregator):
    """Cuts a model's reply into what to say next, with no markup, code or `<think>` block.

    Give it to an `LLMTextProcessor` between the model and the voice. An aggregation ends at the first
    sentence end past `min_size` characters, and a reply's first may end at a clause. None is over `max_size`
    but the last, since Pipecat takes all that is left as one. `splitter` overrides `language`. The `format`
    "text" keeps markup, such as the tags of a speech engine.
    """

    def __init__(
        self,
        *,
        max_size: int = _speech.MAX_SIZE,
        min_size: int = _speech.MIN_SIZE,
        language: str | None = None,
        splitter: Splitter | None = None,
        format: Literal["text", "markdown"] = "markdown",
    ) -> None:
        super().__init__(language=language)
        self._limits, self._splitter, self._format = (max_size, min_size), splitter, format
        self._live: ChunkStream | None = None
        self._start()  # refuses bad options now, and not in the middle of a call

    @property
    def text(self) -> Aggregation:
        """What has come and is in no aggregation yet."""
        return Aggregation(self._live.pending.strip() if self._live else "", TextType.SENTENCE)

    async def aggregate(self, text: str) -> AsyncIterator[Aggregation]:
        """Take the next piece of a reply, and yield what it makes sure."""
        live = self._live = self._live or self._start()
        for chunk in live.push(text):
            if self._live is not live:  # interrupted while the last one was being handled
                return
            yield Aggregation(chunk.plain, TextType.SENTENCE)

    async def flush(self) -> Aggregation | None:
        """End the reply, and return what is left of it."""
        live, self._live = self._live, None
        rest = "\n".join(chunk.plain for chunk in live.finish()) if live else ""
        return Aggregation(rest, TextType.SENTENCE) if rest else None

    async def handle_interruption(self) -> None:
        """Forget the reply, with any quotation, code or thought that it left open."""
        await self.reset()

    async def reset(self) -> None:
        """Forget the reply."""
        self._live = None

    def _start(self) -> ChunkStream:
        """Each reply has its own stream, in the language that is set when it starts."""
        return _speech.chunker(*self._limits, self._splitter, self.language).stream(format=self._format)
