"""`seams.livekit`, inside the real LiveKit Agents."""

import asyncio
import doctest
import warnings

import pytest
from replies import GERMAN, PIECES, REPLY, SAID

# What the library says of its own dependencies is not ours to mend.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from livekit.agents import tts

    import seams.livekit
    from seams.livekit import SentenceTokenizer


class Voice(tts.TTS):
    """Takes only whole texts, and notes each."""

    def __init__(self):
        super().__init__(capabilities=tts.TTSCapabilities(streaming=False), sample_rate=8000, num_channels=1)
        self.said = []

    def synthesize(self, text, *, conn_options):
        self.said.append(text)
        return Silence(tts=self, input_text=text, conn_options=conn_options)


class Silence(tts.ChunkedStream):
    async def _run(self, emitter):
        emitter.initialize(request_id="it", sample_rate=8000, num_channels=1, mime_type="audio/pcm")
        emitter.push(bytes(16_000))
        emitter.flush()


def test_examples_in_docstrings():
    failed, attempted = doctest.testmod(seams.livekit)
    assert (failed, attempted > 0) == (0, True)


def test_a_voice_says_nothing_more_of_an_interrupted_reply_and_all_of_the_next():
    async def run():
        adapter = tts.StreamAdapter(tts=voice, sentence_tokenizer=SentenceTokenizer())
        async with adapter.stream() as stream:
            stream.push_text("I have looked it up for you. He wrote <think>never")
            await anext(stream)
        async with adapter.stream() as stream:
            for piece in PIECES:
                stream.push_text(piece)
            stream.end_input()
            assert [audio async for audio in stream]

    voice = Voice()
    asyncio.run(run())
    assert voice.said == ["I have looked it up for you.", *SAID]


def test_a_flush_ends_a_segment_and_closing_drops_what_is_pending():
    async def run():
        stream = SentenceTokenizer().stream()
        stream.push_text("The first sentence is here. So is")
        stream.flush()
        stream.push_text("Another segment starts here. It never")
        await stream.aclose()
        with pytest.raises(RuntimeError, match="closed"):
            stream.push_text(" ends.")
        return [token async for token in stream]

    first, second, third = asyncio.run(run())
    assert (second.token, third.token) == ("So is", "Another segment starts here.")
    assert first.segment_id == second.segment_id != third.segment_id


def test_the_language_is_the_calls_or_else_the_tokenizers():
    text = " ".join(GERMAN)
    assert SentenceTokenizer(language="de").tokenize(text) == GERMAN
    assert (
        SentenceTokenizer().tokenize(text, language="de-AT") == GERMAN != SentenceTokenizer().tokenize(text)
    )
    assert SentenceTokenizer(min_size=0).tokenize("Ok. Go.", language="tlh") == ["Ok.", "Go."]


def test_tokens_can_join_into_a_transcript():
    tokenizer = SentenceTokenizer(min_size=0, retain_format=True)
    assert "".join(tokenizer.tokenize(REPLY)) == " ".join(SAID)
    assert tokenizer.tokenize("今天下雨。我们走吧。", language="zh") == ["今天下雨。", "我们走吧。"]


def test_bad_options_are_refused_at_once():
    with pytest.raises(ValueError, match="'text' or 'markdown'"):
        SentenceTokenizer(format="html")
