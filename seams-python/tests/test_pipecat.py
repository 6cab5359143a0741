"""`seams.pipecat`, inside the real Pipecat."""

import asyncio
import warnings

import pytest
from replies import GERMAN, PIECES, SAID

# What the library says of its own dependencies is not ours to mend.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    pytest.importorskip("pipecat", reason="scripts/test-python installs it")
    from pipecat.frames import frames
    from pipecat.processors.aggregators.llm_text_processor import LLMTextProcessor
    from pipecat.tests.utils import SleepFrame, run_test

    from seams.pipecat import SeamsTextAggregator

REPLY = [*map(frames.LLMTextFrame, PIECES), frames.LLMFullResponseEndFrame()]


def said(sent):
    processor = LLMTextProcessor(text_aggregator=SeamsTextAggregator())
    down, _ = asyncio.run(run_test(processor, frames_to_send=sent, start_timeout=60))
    return [frame.text for frame in down if isinstance(frame, frames.AggregatedTextFrame)]


async def texts(aggregations):
    return [aggregation.text async for aggregation in aggregations]


def test_a_pipeline_says_a_reply_by_sentences():
    assert said(REPLY) == SAID


def test_a_pipeline_forgets_what_an_interrupted_reply_left_open():
    interrupted = [frames.LLMTextFrame("He wrote <think>never"), SleepFrame(), frames.InterruptionFrame()]
    heard = said([*interrupted, SleepFrame(), *REPLY])
    assert heard[-3:] == SAID
    assert not any("never" in text for text in heard)


def test_an_interruption_drops_what_is_pending_and_what_is_not_yet_handed_over():
    async def run():
        aggregator = SeamsTextAggregator(min_size=0)
        aggregations = aggregator.aggregate("It rained. We left. He stayed at")
        assert (await anext(aggregations)).text == "It rained."
        assert aggregator.text.text == "He stayed at"
        await aggregator.handle_interruption()
        return await texts(aggregations), aggregator.text.text, await aggregator.flush()

    assert asyncio.run(run()) == ([], "", None)


def test_a_new_language_serves_for_the_next_reply():
    async def run():
        aggregator = SeamsTextAggregator()
        aggregator.set_language("de-DE")
        return [*await texts(aggregator.aggregate(" ".join(GERMAN))), (await aggregator.flush()).text]

    assert asyncio.run(run()) == GERMAN
