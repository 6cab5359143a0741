"""`Chunker`: whole, live and async."""

import asyncio
import json
import pickle
import random
from pathlib import Path

import pytest
import tokenizers

import seams
from seams import Chunker, Splitter

TOKENIZER = Path(__file__).parents[2] / "seams-chunk" / "tests" / "tokenizer.json"
TEXT = 'Zoë left. "Come back, and shut the door," he said, but she had gone.'
MARKDOWN = "# Thé\n\nBoil **fresh** water. Wait a while.\n\n## Green\n\nUse `less` heat."
PAGE = f"""---
author: Zoë
---
{MARKDOWN} It is the best of all teas.[^1]

```
boil(water, for_minutes=3)
```

[^1]: Or so they say."""
NOVEL = f"""CHAPTER I

{TEXT} <think>Had she?</think> It rained. He sat.

CHAPTER II

Night fell on the harbour, and the tide turned.

*** END OF THE PROJECT GUTENBERG EBOOK ZOË ***

This is the licence."""


def pieces(text, rng):
    while text:
        length = rng.randrange(1, 12)
        yield text[:length]
        text = text[length:]


def test_a_chunk_has_its_place_size_and_level():
    assert [(it.start, it.end, it.text, it.size, it.cut) for it in Chunker(35).chunks(TEXT)] == [
        (0, 9, "Zoë left.", 9, "sentence"),
        (10, 41, '"Come back, and shut the door,"', 31, "quotation"),
        (42, 68, "he said, but she had gone.", 26, "paragraph"),
    ]


@pytest.mark.parametrize("option", ["eager", "context", "prose", "body"])
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_rows_are_those_of_the_command_line(command_rows, tmp_path, option, format):
    text = {"text": NOVEL, "markdown": PAGE}[format]
    (tmp_path / "file").write_bytes(text.encode())
    chunks = Chunker(40, **{option: True}).chunks(text, format=format)
    rows = command_rows(tmp_path / "file", "chunk", "--max", "40", f"--{option}", "--as", format)
    assert [chunk.to_dict() for chunk in chunks] == rows
    assert Chunker(40, **{option: True}).split(text, format=format) == [row["plain"] for row in rows]
    assert chunks != Chunker(40).chunks(text, format=format)


def test_a_books_chunks_have_their_places(command_rows, epub):
    document = seams.read(epub)
    chunks = Chunker(30).chunks(document)
    assert [chunk.to_dict() for chunk in chunks] == command_rows(epub, "chunk", "--max", "30")
    last = chunks[-1]
    assert (last.part, last.headings, last.matter, last.page) == ("two.xhtml", ("Chapter 2",), "body", "7")
    assert document.sources[last.part][last.start : last.end] == last.text


def test_a_chunk_has_its_kind_and_its_documents_header():
    chunks = pickle.loads(pickle.dumps(Chunker(30).chunks(PAGE, format="markdown")))
    assert [chunk.plain for chunk in chunks if chunk.kind == "code"] == ["boil(water, for_minutes=3)"]
    assert chunks[0].meta["author"] == "Zoë"
    plain = Chunker(30).chunks(TEXT)[0]
    assert (plain.plain, plain.kind, plain.matter, plain.page, plain.meta) == (
        plain.text,
        "prose",
        None,
        None,
        {},
    )


def test_a_stream_leaves_out_code_and_thoughts():
    text = "<think>Hé asks. Why?</think>Run this.\n\n```\nls. Now\n```\n\nIt is thé end."
    stream = Chunker(99, eager=True, prose=True).stream(format="markdown")
    chunks = [chunk for char in text for chunk in stream.push(char)] + stream.finish()
    assert [it.plain for it in chunks] == [text[it.start : it.end] for it in chunks]
    assert [it.plain for it in chunks] == ["Run this.", "It is thé end."]


@pytest.mark.parametrize("options", [{}, {"overlap": 12}, {"eager": True, "min_size": 9}])
def test_offsets_count_characters_whole_and_live(texts, options):
    named = Splitter("english", paragraphs="blank")
    chunker, rng = Chunker(25, splitter=named, **options), random.Random(1)
    for text in texts[:400]:
        chunks = chunker.chunks(text)
        assert [text[chunk.start : chunk.end] for chunk in chunks] == chunker.split(text)
        assert all(chunk.size == len(chunk.text) <= 25 for chunk in chunks)
        stream = chunker.stream()
        assert [
            chunk for piece in pieces(text, rng) for chunk in stream.push(piece)
        ] + stream.finish() == chunks


def test_markup_is_measured_as_it_reads():
    chunker = Chunker(25)
    chunks = chunker.chunks(MARKDOWN, format="markdown")
    assert [(chunk.plain, chunk.headings) for chunk in chunks] == [
        ("Thé\n\nBoil fresh water.", ("Thé",)),
        ("Wait a while.", ("Thé",)),
        ("Green\n\nUse less heat.", ("Thé", "Green")),
    ]
    assert all(MARKDOWN[chunk.start : chunk.end] == chunk.text for chunk in chunks)
    assert chunker.split(MARKDOWN, format="markdown") == [chunk.plain for chunk in chunks]
    assert json.loads(json.dumps(chunks[2].to_dict()))["headings"] == ["Thé", "Green"]
    stream = chunker.stream(format="markdown")
    assert [chunk for char in MARKDOWN for chunk in stream.push(char)] + stream.finish() == chunks
    assert chunker.split("<p>A &amp; b.<p>Next.", format="html") == ["A & b.\n\nNext."]


@pytest.mark.parametrize(
    ("size", "sizes"),
    [
        ("chars", [11]),
        ("bytes", [13]),
        ("words", [3]),
        (lambda text: text.count("e") + 1, [3]),
        (TOKENIZER, [5]),
        (str(TOKENIZER), [5]),
        (tokenizers.Tokenizer.from_file(str(TOKENIZER)), [5]),
    ],
)
def test_each_size_counts_its_own(size, sizes):
    assert [chunk.size for chunk in Chunker(20, size=size).chunks("We, été ye.")] == sizes


def test_a_tokenizer_that_has_been_saved_again_counts_the_same(command_rows, tmp_path):
    saved, text = tmp_path / "tokenizer.json", tmp_path / "text.txt"
    tokenizers.Tokenizer.from_file(str(TOKENIZER)).save(str(saved))
    assert json.loads(saved.read_bytes())["version"] != json.loads(TOKENIZER.read_bytes())["version"]
    text.write_text("We walked. We talked. We walked.")
    rows = command_rows(text, "chunk", "--max", "8", "--tokenizer", saved)
    assert [row["size"] for row in rows] == [8, 4]
    assert [chunk.to_dict() for chunk in Chunker(8, size=saved).chunks(text.read_text())] == rows


def test_the_spec_and_its_fine_form_are_the_users(tmp_path):
    spec = tmp_path / "mine.toml"
    spec.write_text("format = 2\nextends = 'english'\nadd.words.title = 'Wizard'\n")
    text = '"It is late. Ask Wizard. Hale to come in."'
    chunker = Chunker(32, splitter=Splitter(spec))
    assert Chunker(32).split(text) == ['"It is late. Ask Wizard.', 'Hale to come in."']
    assert chunker.split(text) == ['"It is late.', 'Ask Wizard. Hale to come in."']
    spec.unlink()
    assert pickle.loads(pickle.dumps(chunker)).split(text) == chunker.split(text)


def test_a_spec_of_format_1_falls_back(spec_file):
    chunks = Chunker(24, splitter=Splitter(spec_file)).split('"Ask for Hale, and then come home."')
    assert chunks == ['"Ask for Hale,', 'and then come home."']


def test_chunkers_and_chunks_pickle():
    chunker = Chunker(8, min_size=2, overlap=1, eager=True, size=TOKENIZER)
    chunks = chunker.chunks(MARKDOWN, format="markdown")
    assert pickle.loads(pickle.dumps(chunker)).chunks(MARKDOWN, format="markdown") == chunks
    assert pickle.loads(pickle.dumps(chunks)) == chunks


def test_flush_gives_up_what_is_pending_and_keeps_the_quotation_open():
    stream = Chunker(200, eager=True).stream()
    assert (stream.push('"Gö home. It is '), stream.pending) == ([], '"Gö home. It is ')
    assert [(chunk.text, chunk.cut) for chunk in stream.flush()] == [('"Gö home. It is', "flush")]
    assert stream.pending == ""
    rest = stream.push('late. It is dark." He went out into the night')
    assert [(chunk.text, chunk.start) for chunk in rest] == [('late. It is dark."', 16)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Chunker(0), ValueError, "at least 1"),
        (lambda: Chunker(-1), ValueError, "max_size must not be negative"),
        (lambda: Chunker(2.5), TypeError, "integer"),
        (lambda: Chunker(5, min_size=6), ValueError, "over the maximum"),
        (lambda: Chunker(5, overlap=5), ValueError, "under the maximum"),
        (lambda: Chunker(5, size="tokens"), ValueError, "size must be 'chars'"),
        (lambda: Chunker(5, size=5), TypeError, "not int"),
        (lambda: Chunker(5, size=Path(__file__)), ValueError, "not a usable tokenizer.json"),
        (lambda: Chunker(5, size=str.split).split("Go."), TypeError, "must return an int"),
        (lambda: Chunker(5, size=lambda _: 1 // 0).split("Go."), ZeroDivisionError, "zero"),
        (lambda: Chunker(5).split(b"Go."), TypeError, "decode it first"),
        (lambda: Chunker(5).split("Go.", format="pdf"), ValueError, "format must be"),
        (lambda: Chunker(5).stream(format="html"), ValueError, "'text' or 'markdown'"),
        (lambda: Chunker(5, body=True).stream(), ValueError, "needs a whole text"),
        (lambda: Chunker(5, context=True).stream(), ValueError, "needs the format 'markdown'"),
        (lambda: Chunker(4).split("Zoë 👩‍👩‍👧"), ValueError, "at offset 4 has size 5"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


async def gather(chunks):
    return [(chunk.text, chunk.cut) async for chunk in chunks]


@pytest.mark.parametrize("timeout", [None, 60])
def test_async_gives_the_chunks_of_the_whole_text(timeout):
    async def model():
        for piece in pieces(TEXT, random.Random(1)):
            yield piece
            await asyncio.sleep(0)

    chunker = Chunker(35, eager=True)
    expected = [(chunk.text, chunk.cut) for chunk in chunker.chunks(TEXT)]
    assert asyncio.run(gather(chunker.astream(model(), timeout=timeout))) == expected


def test_a_timeout_flushes_and_the_source_goes_on():
    async def run():
        heard = asyncio.Event()

        async def model():
            yield "Let me look."
            await heard.wait()
            yield " It is here."
            raise OSError("the line dropped")

        chunks = Chunker(99).astream(model(), timeout=0.01)
        first = await anext(chunks)
        heard.set()
        with pytest.raises(OSError, match="dropped"):
            await gather(chunks)
        return first.text, first.cut

    assert asyncio.run(run()) == ("Let me look.", "flush")


@pytest.mark.parametrize("pieces", [["It costs $1,2", "49.99."], ["It costs noth", "ing."]])
def test_a_timeout_cuts_no_word_or_number(pieces):
    async def run():
        heard = asyncio.Event()

        async def model():
            yield pieces[0]
            await heard.wait()
            yield pieces[1]

        async for chunk in Chunker(99).astream(model(), timeout=0.01):
            heard.set()
            said.append(chunk.plain)

    said = []
    asyncio.run(run())
    assert said == ["It costs", "".join(pieces).split()[-1]]


def test_closing_the_chunks_stops_the_source():
    async def run():
        stopped = []

        async def model():
            try:
                yield "It rained. We left at"
                await asyncio.Event().wait()
            finally:
                stopped.append(True)

        chunks = Chunker(99, eager=True).astream(model(), timeout=60)
        await anext(chunks)
        await chunks.aclose()
        return stopped

    assert asyncio.run(run()) == [True]
