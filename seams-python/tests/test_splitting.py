"""Sentences, offsets and dialog, from whole texts, batches and streams."""

import gc
import pickle
import random
import sys
import threading

import pytest

import seams
from seams import Dialog, Sentence, Splitter

SPECS = ["english", "english-fine", "classic"]


def test_split_gives_a_list_of_verbatim_strings():
    assert seams.split(' "Stop! Go back,"\r\nshe said.  Mr. Hale did not.\n') == [
        '"Stop! Go back,"\r\nshe said.',
        "Mr. Hale did not.",
    ]


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff"])
def test_a_blank_text_has_no_sentences(text):
    assert seams.split(text) == Splitter().sentences(text) == []


def test_offsets_count_code_points_and_the_bom():
    assert Splitter().sentences('\ufeffWe saw 😀 there. "Zoë 👍," he said (twice).') == [
        Sentence("We saw 😀 there.", 1, 16, []),
        Sentence('"Zoë 👍," he said (twice).', 17, 42, [Dialog(17, 25, "double"), Dialog(34, 41, "round")]),
    ]


@pytest.mark.parametrize("spec", SPECS)
def test_offsets_slice_the_text(spec, texts):
    splitter = Splitter(spec)
    for text in texts:
        sentences = splitter.sentences(text)
        assert (
            [text[s.start : s.end] for s in sentences] == [s.text for s in sentences] == splitter.split(text)
        )
        assert all(s.start <= d.start < d.end <= s.end for s in sentences for d in s.dialog)
        assert "".join("".join(map(str, sentences)).split()) == "".join(text.removeprefix("\ufeff").split())


def test_paragraphs_can_be_lines():
    assert Splitter().split("one\ntwo") == ["one\ntwo"]
    assert Splitter(paragraphs="line").split("one\ntwo") == ["one", "two"]


def test_a_str_subclass_is_read_as_its_value():
    class Shy(str):
        def encode(self, encoding):
            return b""

    assert seams.split(Shy("Zoë left. " * 1000)) == ["Zoë left."] * 1000


@pytest.mark.parametrize("repeats", [1, 1000])
@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("word", ["it", "é\x80ÿ", "雨\ufffe", "😀"])
def test_strings_of_each_width_and_length(word, start, repeats):
    text = start + f"We saw {word} there. " * repeats
    assert seams.split(text) == [f"We saw {word} there."] * repeats
    assert Splitter().sentences(text)[-1].end == len(text) - 1


@pytest.mark.parametrize("repeats", [2, 1000])
@pytest.mark.parametrize("name", ["Zoe", "Zoë", "雨"])
def test_splitting_leaves_no_copy_in_the_text(name, repeats):
    text = f"{name} left. " * repeats
    size = sys.getsizeof(text)
    seams.split(text)
    assert sys.getsizeof(text) == size


def test_a_sentence_is_an_immutable_value():
    first, second = Splitter().sentences('"Go," he said. We left.')
    assert len({first, second, eval(repr(first))}) == 2
    with pytest.raises(AttributeError):
        first.start = 1


def test_a_sentence_stands_alone_though_it_shares_its_text():
    sentence = Splitter().sentences('"Go," Zoë said. ' * 1000 + "We left (twice).")[-1]
    made = Sentence("We left (twice).", 16_000, 16_016, [Dialog(16_008, 16_015, "round", "aside")])
    assert (sentence, hash(sentence), sentence.to_dict()) == (made, hash(made), made.to_dict())
    assert pickle.dumps(sentence) == pickle.dumps(made)
    assert sentence != Sentence(made.text, made.start, made.end, [])


@pytest.mark.parametrize("is_enabled", [False, True])
def test_the_garbage_collector_is_left_as_it_was(is_enabled):
    (gc.enable if is_enabled else gc.disable)()
    try:
        assert len(Splitter().sentences("We left. " * 5000)) == 5000
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()


@pytest.mark.parametrize("jobs", [None, 1, 3, 10_000])
def test_a_batch_gives_each_text_its_own_result(jobs, texts):
    splitter, many = Splitter("english-fine", paragraphs="line"), texts * 10
    assert sum(map(len, many)) > 1 << 20, "too little text to start threads"
    assert splitter.split_batch(iter(many), jobs=jobs) == [splitter.split(text) for text in many]
    assert splitter.sentences_batch(many, jobs=jobs) == [splitter.sentences(text) for text in many]
    assert splitter.split_batch([], jobs=jobs) == []


@pytest.mark.parametrize("paragraphs", ["blank", "line"])
@pytest.mark.parametrize("spec", SPECS)
def test_any_chunks_give_the_sentences_of_the_whole(spec, paragraphs, texts):
    splitter, rng = Splitter(spec, paragraphs=paragraphs), random.Random(2)
    for text in texts:
        stream, size = splitter.stream(), rng.choice([1, 2, 7, 50])
        found = [s for at in range(0, len(text), size) for s in stream.push(text[at : at + size])]
        assert found + stream.finish() == splitter.sentences(text), repr(text)
        assert stream.held == 0


def test_a_stream_gives_sentences_early_and_goes_on_after_finish():
    stream = Splitter("classic").stream()
    assert stream.push("Zoë left. We saw é") == [Sentence("Zoë left.", 0, 9, [])]
    assert stream.held == 8
    assert stream.finish() == [Sentence("We saw é", 10, 18, [])]
    assert stream.push("again") + stream.finish() == [Sentence("again", 18, 23, [])]


@pytest.mark.parametrize(
    "call",
    [
        seams.split,
        Splitter().sentences,
        lambda text: Splitter().split_batch([text]),
        lambda text: Splitter().sentences_batch([text]),
        lambda text: Splitter().stream().push(text),
        lambda text: seams.quote(text, "how long is it?"),
        lambda text: None,
    ],
    ids=["split", "sentences", "split_batch", "sentences_batch", "push", "quote", "control"],
)
def test_other_threads_run_during_a_call(call, request):
    """With forced switches off, the waiting thread can run only if the call lets go of the lock."""
    text, ran, gate = "It rained. We left. " * 20_000, [], threading.Lock()
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        for _ in range(2000):
            if not ran:
                call(text)
        assert bool(ran) == (request.node.callspec.id != "control")
    finally:
        sys.setswitchinterval(interval)
        other.join()
