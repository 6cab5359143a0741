"""What a sentence keeps alive."""

import subprocess
import sys

import pytest

import seams

KEEP_ONE_OF_EACH = """
import psutil, seams
splitter, process = seams.Splitter("english"), psutil.Process()
def one(number):
    return splitter.sentences(f"Zoë has {number} books, all of which she has read to the end. " * 20_000)[9]
kept = [one(number) for number in range(3)]
before = process.memory_info().rss
kept += [one(number) for number in range(30)]
print(process.memory_info().rss - before)
"""


def test_one_sentence_from_each_of_many_texts_does_not_hold_them():
    # The thirty texts are 36 MB.
    assert int(subprocess.check_output([sys.executable, "-c", KEEP_ONE_OF_EACH])) < 10_000_000


@pytest.mark.parametrize("long", ["", "And on " * 5000 + "it went. "])
def test_sentences_far_apart_have_their_own_text_and_dialog(long):
    text = ('Zoë left (at last). "Go," he said. ' * 1000 + long) * 2
    splitter = seams.Splitter("english", paragraphs="blank")
    sentences, stream = splitter.sentences(text), splitter.stream()
    assert [it.text for it in sentences] == [text[it.start : it.end] for it in sentences]
    spans = [text[span.start : span.end] for it in sentences for span in it.dialog]
    assert spans == ["(at last)", '"Go,"'] * 2000
    assert stream.push(text) + stream.finish() == sentences
