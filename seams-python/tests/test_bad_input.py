"""Bad arguments raise ordinary exceptions that name the cause."""

import pytest

import seams
from seams import Splitter

CALLS = {
    "split": (seams.split, "text"),
    "Splitter.split": (Splitter().split, "text"),
    "sentences": (Splitter().sentences, "text"),
    "split_batch": (lambda text: Splitter().split_batch(["Fine.", text]), r"texts\[1\]"),
    "sentences_batch": (lambda text: Splitter().sentences_batch(["Fine.", text]), r"texts\[1\]"),
    "push": (lambda text: Splitter().stream().push(text), "chunk"),
    "quote": (lambda text: seams.quote(text, "line 1"), "text"),
}
each_call = pytest.mark.parametrize(("call", "name"), CALLS.values(), ids=CALLS)


@each_call
@pytest.mark.parametrize("value", [None, 3, float("nan"), b"Bytes.", ["A list."]])
def test_a_text_must_be_str(call, name, value):
    with pytest.raises(TypeError, match=f"{name} must be str, not {type(value).__name__}"):
        call(value)


@each_call
@pytest.mark.parametrize("rest", [".", "." * 5000, "\ude00" + "." * 5000], ids=["short", "long", "halves"])
def test_a_lone_surrogate_is_named_with_its_place(call, name, rest):
    with pytest.raises(UnicodeEncodeError, match=f"position 2(-3)?: {name} holds a lone surrogate"):
        call("😀 \ud83d" + rest)


def test_a_refused_chunk_leaves_the_stream_as_it_was():
    stream = Splitter().stream()
    stream.push("It rai")
    with pytest.raises(UnicodeEncodeError):
        stream.push("x\udc80")
    assert stream.push("ned.") + stream.finish() == Splitter().sentences("It rained.")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Splitter(3), TypeError, "not int"),
        (lambda: Splitter(paragraphs="lines"), ValueError, "'blank' or 'line' or .*, not 'lines'"),
        (lambda: Splitter().split_batch("One text."), TypeError, "not one str"),
        (lambda: Splitter().split_batch(None), TypeError, "not iterable"),
        (lambda: Splitter().split_batch([], jobs=0), ValueError, "jobs must be at least 1, not 0"),
        (lambda: Splitter().sentences_batch([], jobs=-1), ValueError, "at least 1, not -1"),
        (lambda: Splitter().split_batch(str(1 / n) for n in [1, 0]), ZeroDivisionError, "zero"),
        (lambda: seams.quote("Text.", None), TypeError, "request must be str or a mapping"),
        (lambda: seams.quote("Text.", {"mode": "search", "text": "\ud83d"}), UnicodeEncodeError, "surrogate"),
        (lambda: seams.quote("Text.", "line 1", page_size=0), ValueError, "at least 1, or None, not 0"),
        (lambda: seams.quote("Text.", "line 1", splitter="classic"), TypeError, "Splitter"),
    ],
)
def test_other_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
