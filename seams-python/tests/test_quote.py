"""`seams.quote`: each mode, cursors, pages and refusals."""

import json
import pickle
from dataclasses import asdict

import pytest

from seams import DeclinedError, Difference, Passage, QuoteError, Splitter, Stats, parse, quote, read

TEXT = "# Tides\n\nThe 🌊 was out. Zoë walked\nto the harbour.\n\n# Night\n\nThe harbour slept."


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("read me the third sentence", ["Zoë walked\nto the harbour."]),
        ("the last two words", ["harbour slept."]),
        ("line 4", ["to the harbour."]),
        ('every mention of "harbour"', ["Zoë walked\nto the harbour.", "The harbour slept."]),
        ('find "lighthouse"', []),
        ({"mode": "slice", "unit": "paragraph", "from": 4, "to": 4}, ["The harbour slept."]),
        ("read the whole document", [TEXT]),
    ],
)
def test_passages_are_slices_of_the_text(wording, expected):
    answer = quote(TEXT, wording)
    assert [p.text for p in answer.passages] == [TEXT[p.start : p.end] for p in answer.passages] == expected
    assert quote(TEXT, answer.query) == answer == pickle.loads(pickle.dumps(answer))


def test_an_answer_has_lines_counts_and_the_query():
    answer = quote(TEXT, "what does it say about the harbour?")
    assert answer.passages == [
        Passage(text="Zoë walked\nto the harbour.", start=24, end=50, line=3, end_line=4)
    ]
    assert (answer.query["mode"], answer.matches, answer.more) == ("search", 2, False)
    assert quote("Zoë left. We stayed.", "how long is it?").stats == Stats(
        words=4, lines=1, sentences=2, paragraphs=1, headings=0, characters=20, bytes=21
    )


def test_a_cursor_steps_and_belongs_to_its_text():
    cursor = quote(TEXT, "sentence 2").cursor
    assert quote(TEXT, "next word", cursor=cursor).passages[0].text == "Zoë"
    with pytest.raises(QuoteError, match="stale"):
        quote(TEXT + "!", "next word", cursor=cursor)


def test_pages_join_up_to_the_whole():
    text = TEXT * 300
    answers = [quote(text, "read the whole document")]
    while answers[-1].more:
        answers.append(quote(text, "read the whole document", cursor=answers[-1].cursor))
    assert len(answers) > 1
    assert "".join(text[p.start : p.end] for answer in answers for p in answer.passages) == text
    assert quote(text, "read the whole document", page_size=None).passages[0].text == text


def test_the_splitter_sets_sentences_and_paragraphs(spec_file):
    splitter, text = Splitter(spec_file, paragraphs="line"), "Ask Wizard. Hale\nThey know."
    assert quote(text, "sentence 1", splitter=splitter).passages[0].text == "Ask Wizard. Hale"
    assert quote(text, "paragraph 2", splitter=splitter).passages[0].text == "They know."


@pytest.mark.parametrize(
    ("wording", "error", "message"),
    [
        ("write me a poem", DeclinedError, "Requests like these work"),
        ("line 99", QuoteError, "has 8 lines"),
        ("page 3", QuoteError, "does not mark its pages"),
        ("everything Watson says", QuoteError, "no one is found to speak"),
        ('find "harbour" case sensitive', QuoteError, "no account of"),
        ({"mode": "sing"}, QuoteError, "not a query: unknown variant `sing`.*`$"),
        ({"mode": "slice", "unit": "word"}, QuoteError, "not a query: missing field `from`$"),
    ],
)
def test_a_refusal_says_why(wording, error, message):
    with pytest.raises(QuoteError, match=message) as caught:
        quote(TEXT, wording)
    assert caught.type is error


def test_a_misquotation_gives_the_nearest_passage_in_code_points():
    text = "😀 Zoë left. Nora climbed the tower alone."
    answer = quote(text, 'verify "Nora scaled the tower"')
    (near,) = answer.nearest
    assert (answer.passages, answer.understood) == ([], "a check of the quotation “Nora scaled the tower”")
    assert text[near.passage.start : near.passage.end] == near.passage.text == "Nora climbed the tower alone."
    assert near.differences == [Difference(quoted="scaled", found="climbed")]


def test_markup_gives_the_source_and_what_a_reader_sees():
    text = "# Café\n\nSee **the [map](a.b)**. Then go."
    answer = quote(parse(text, format="markdown"), "the first sentence of section 1")
    (passage,) = answer.passages
    assert (text[passage.start : passage.end], passage.plain) == ("See **the [map](a.b)**.", "See the map.")
    assert quote(parse(text, format="markdown"), answer.query) == answer
    (night,) = quote(parse(TEXT, format="markdown"), {"mode": "section", "name": "night"}).passages
    assert night.text == "Night\n\nThe harbour slept."


def test_a_books_passage_has_what_a_citation_needs(command, epub):
    answer = quote(read(epub), 'who says "a mile"?')
    (it,) = answer.passages
    assert (it.headings, it.page, it.speaker, it.sure) == (("Chapter 1",), "7", "Tom", True)
    (row,) = json.loads(command("quote", epub, 'who says "a mile"?', "--format", "json"))["passages"]
    assert asdict(it).keys() == row.keys()
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_a_book_counts_its_chapters_and_pages(epub):
    stats = quote(read(epub), "how many chapters are there?").stats
    assert (stats.chapters, stats.pages) == (2, 1)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"mode": "speech", "speaker": "Nora", "from": -1, "to": -1}, "“Voilà,”"),
        ({"mode": "edge", "unit": "sentence", "text": "bag", "at_end": True}, "He took her bag."),
        ({"mode": "check", "text": "A mile", "speaker": "Tom"}, "“A mile,” said Tom."),
    ],
)
def test_queries_of_speech_and_edges(epub, query, expected):
    book = read(epub)
    answer = quote(book, query)
    (it,) = answer.passages
    assert (book.sources[it.part][it.start : it.end], answer.query) == (expected, query)
