"""Files, layouts and documents."""

import gzip
import io
import json
import pickle
import zipfile

import pytest

import seams
from seams import Dialog, ReadError, ReadWarning, Splitter

RUSSIAN = "Сегодня шёл дождь, и мы остались дома. Вечером пришли гости."
WRAPPED = [
    ['"The rain had not stopped since the morning, and', "nobody in the house expected that it would."],
    ["Zoë walked all the way from the station. She was", "cold, and she said so to the man at the door."],
] * 5
CLEAN = [" ".join(it.split()) for it in seams.split("\n\n".join(map("\n".join, WRAPPED)))]
LAYOUTS = {
    "indent": "\n".join("\u3000" + "\n".join(lines) for lines in WRAPPED),
    "double": "\n\r\n\r".join(map("\n\r".join, WRAPPED)),
    "double-indent": "\n\n".join("\t" + "\n\n".join(lines) for lines in WRAPPED),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("is_named", [True, False])
def test_each_layout_gives_the_clean_sentences_by_every_call(name, is_named):
    text = LAYOUTS[name]
    splitter = pickle.loads(pickle.dumps(Splitter(paragraphs=name if is_named else "auto")))
    sentences, stream = splitter.sentences(text), splitter.stream()
    assert [" ".join(it.text.split()) for it in sentences] == CLEAN
    assert (
        splitter.split(text)
        == splitter.split_batch([text])[0]
        == [text[it.start : it.end] for it in sentences]
    )
    # A live stream starts on what it has, so only with a named layout can the pieces make no difference.
    pieces = text if is_named else [text]
    assert [it for piece in pieces for it in stream.push(piece)] + stream.finish() == sentences
    assert [it.plain for it in seams.parse(text, "text", splitter=splitter).sentences] == CLEAN


def test_a_file_is_unpacked_and_its_encoding_guessed(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress(RUSSIAN.encode("cp1251")))
    with pytest.warns(ReadWarning, match="a.txt.gz.*windows-1251.*encoding="):
        assert seams.read_text(path) == RUSSIAN


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("codec", ["cp932", "euc_jp", "iso2022_jp", "cp949", "cp936", "koi8_r", "utf_16_be"])
def test_encodings_go_by_pythons_names(codec):
    assert seams.read_text("Да.".encode(codec), encoding=codec) == "Да."


def test_failures_have_their_types(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        seams.read(tmp_path / "missing.md")
    with pytest.raises(ReadError, match="a PDF"):
        seams.read_text(b"%PDF-1.7")
    with pytest.raises(LookupError, match="klingon"):
        seams.read_text(b"", encoding="klingon")


def test_a_sentence_knows_its_source_its_paragraph_and_its_headings():
    text = '# Café 😀\n\n## Tools\n\nZoë ran. *"Go,"* she said.\n\n```\nOne. Two.\n```\n'
    document = seams.parse(text, "markdown")
    last, code = document.sentences[-2:]
    assert (last.plain, last.text, last.paragraph) == ('"Go," she said.', '*"Go,"* she said.', 2)
    assert (last.headings, code.kind) == (("Café 😀", "Tools"), "code")
    assert all(text[it.start : it.end] == it.text for it in [*document.sentences, *document.paragraphs])
    assert [text[span.start : span.end] for span in last.dialog] == ['*"Go,"*']
    assert [(it.title, it.parent, len(it.sentences)) for it in document.sections] == [
        ("Café 😀", None, 5),
        ("Tools", 0, 4),
    ]
    assert json.loads(json.dumps(last.to_dict()))["dialog"][0]["pair"] == "double"


def test_any_span_maps_to_the_source_and_back():
    text = "é😀 " * 100 + '*"Go &amp; see,"* she said.'
    document = seams.parse(text, "markdown")
    last = document.sentences[-1]
    (speech,), (in_source,) = last.plain_dialog, last.dialog
    assert document.plain[speech.start : speech.end] == '"Go & see,"'
    assert document.locate(speech.start, speech.end) == [
        (in_source.start, in_source.end, None, '*"Go &amp; see,"*')
    ]
    assert document.in_plain(in_source.start, in_source.end) == (speech.start, speech.end)
    assert document.in_plain(last.start, last.end) == last.plain_span
    assert document.in_plain(300, 301) is None
    with pytest.raises(ValueError, match="no span"):
        document.locate(0, len(text))


def test_a_sentence_that_runs_over_a_break_is_found_from_both_paragraphs():
    document = seams.parse("CHAPTER I\n\nShe said:\n\ngo home.", "text", splitter=Splitter("classic"))
    assert [it.sentences for it in document.paragraphs[1:]] == [document.sentences[1:]] * 2
    assert document.chapters[0].sentences == document.sentences


def test_a_document_has_its_metadata_tables_notes_and_times():
    document = seams.parse(
        "---\ntitle: Bees\n---\n|A|B|\n|-|-|\n||C|\n\n***\n\nEnd.[^1]\n\n[^1]: So.", "markdown"
    )
    (table,) = document.tables
    assert [[[it.plain for it in cell] for cell in row] for row in table.rows] == [
        [["A"], ["B"]],
        [[], ["C"]],
    ]
    assert (document.title, table.header_rows, document.paragraphs[-2].starts_scene) == ("Bees", 1, True)
    assert [(it.kind, it.is_body) for it in document.sentences[-2:]] == [("prose", True), ("note", False)]
    (cue,) = seams.read(b"WEBVTT\n\n00:01.100 --> 00:02.000\nHello.").sentences
    assert cue.to_dict().items() >= {"start_time": 1.1, "end_time": 2.0, "matter": "body"}.items()


def test_a_book_is_read_in_the_order_of_its_spine():
    items = '<item id="a" href="a.xhtml"/><item id="b" href="b.xhtml"/>'
    spine = '<spine><itemref idref="b"/><itemref idref="a"/></spine>'
    with zipfile.ZipFile(book := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/epub+zip")
        archive.writestr("META-INF/container.xml", '<rootfile full-path="p.opf"/>')
        archive.writestr("p.opf", f"<package><dc:language>en</dc:language>{items}{spine}</package>")
        archive.writestr("a.xhtml", "<p>Café. Last.</p>")
        archive.writestr("b.xhtml", "<h1>Zoë</h1>")
    document = seams.read(book.getvalue())
    assert (document.format, document.language, document.plain) == ("epub", "en", "Zoë\n\nCafé. Last.")
    assert [document.sources[it.part][it.start : it.end] for it in document.sentences] == [
        "Zoë",
        "Café.",
        "Last.",
    ]


def test_a_bad_record_is_named_and_the_rest_go_on():
    with pytest.warns(ReadWarning, match="record 2"):
        found = list(seams.read_records(b'{"a": {"b": "One."}}\n{\n{"a.b": "Two."}', "a.b"))
    assert found == [(1, "One."), (3, "Two.")]


def test_a_span_has_a_role_that_survives_a_pickle():
    sentence = Splitter().sentences('"Go," she said.')[0]
    row = {"start": 0, "end": 5, "pair": "double", "role": "speech", "continues": False}
    assert pickle.loads(pickle.dumps(sentence)).to_dict()["dialog"] == [row]
    assert sentence.dialog == (Dialog(0, 5, "double"),)
