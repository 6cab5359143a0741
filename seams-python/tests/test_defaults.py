"""With no spec and no layout, each whole text is split as the best options would split it."""

import pickle

import pyarrow
import pytest

import seams

GERMAN = [
    "Wir kamen am 3. Mai in der kleinen Stadt an, und es regnete schon wieder.",
    "Niemand wartete auf uns.",
]
JAPANESE = ["今日は雨です。", "「明日は晴れる。きっと。」と彼は言った。"]
PAGES = ["It rained all that day and we\n\n12\n\n\fTHE HARBOUR\n\nwent home.", "So did they."]
WRAPPED = "The rain had not stopped since the morning, and\n\nnobody in the house expected that it would."


@pytest.mark.parametrize(
    ("sentences", "gap"), [(GERMAN, " "), (JAPANESE, ""), (PAGES, " "), ([WRAPPED] * 9, "\n\n\n\n")]
)
def test_each_way_in_chooses_alike(sentences, gap):
    text, splitter = gap.join(sentences), pickle.loads(pickle.dumps(seams.Splitter()))
    assert seams.split(text) == sentences
    assert [sentence.text for sentence in splitter.sentences(text)] == sentences
    assert splitter.split_batch([text, "One. Two."]) == [sentences, ["One.", "Two."]]
    assert pyarrow.array(splitter.split_arrow(pyarrow.array([text]))).to_pylist() == [sentences]
    assert [sentence.text for sentence in seams.read(text.encode()).sentences] == sentences
    assert seams.quote(text, "the first sentence").passages[0].text == sentences[0]
    assert seams.Chunker(max(map(len, sentences)) + 1).chunks(text)[0].text == sentences[0]


def test_a_stream_is_english_and_waits_for_no_sample():
    stream = seams.Splitter().stream()
    assert [sentence.text for sentence in stream.push("It rained.\n\n")] == ["It rained."]
    assert len(stream.push(GERMAN[0]) + stream.finish()) == len(seams.Splitter("en").split(GERMAN[0]))


def test_a_named_spec_is_kept_to_and_helps_with_the_encoding():
    assert seams.Splitter("english").split(" ".join(GERMAN)) != GERMAN
    with pytest.warns(seams.ReadWarning, match="not UTF-8"):
        document = seams.read("Mały chłopiec.".encode("cp1250"), splitter=seams.Splitter("polish"))
    assert document.plain == "Mały chłopiec."
