"""Arrow columns in and out, with PyArrow and Polars."""

import subprocess
import sys

import polars as pl
import pyarrow as pa
import pytest

from seams import Chunker, Splitter

SPLITTER = Splitter()
ROWS = ["Zoë left. So did I, and that was the end of it.", None, "", '"Go," he said.']
SPLIT = [None if row is None else SPLITTER.split(row) for row in ROWS]


@pytest.mark.parametrize(
    "column",
    [
        pa.array(ROWS),
        pa.array(ROWS, pa.large_string()),
        pa.array(ROWS, pa.string_view()),
        pa.array(["Not this.", *ROWS, None])[1:-1],
        pa.chunked_array([ROWS[:1], [], ROWS[1:]], pa.string()),
        pl.Series(ROWS),
        pl.Series(["Not this.", *ROWS])[1:],
    ],
)
def test_any_column_of_strings_gives_lists_that_either_library_reads(column):
    lists = SPLITTER.split_arrow(column)
    pa.array(lists).validate(full=True)
    assert pa.array(lists).to_pylist() == pa.chunked_array(lists).to_pylist() == SPLIT
    assert pl.Series(lists).to_list() == SPLIT
    assert len(lists) == len(ROWS)


@pytest.mark.parametrize("details", [False, True])
def test_an_empty_column_gives_an_empty_one(details):
    assert len(pa.array(SPLITTER.split_arrow(pa.chunked_array([], pa.string()), details=details))) == 0


@pytest.mark.parametrize("details", [False, True])
def test_threads_keep_the_order(texts, details):
    column = pa.array([*texts, None] * 8)
    alone = pa.array(SPLITTER.split_arrow(column, details=details, jobs=1))
    assert pa.array(SPLITTER.split_arrow(column, details=details, jobs=3)).equals(alone)
    if not details:
        assert alone[: len(texts)].to_pylist() == SPLITTER.split_batch(texts)


def test_details_count_bytes():
    span = {"start": 11, "end": 16, "pair": "double", "role": "speech", "continues": False}
    assert pa.array(
        SPLITTER.split_arrow(pa.array(['Zoë left. "Go," he said.', None]), details=True)
    ).to_pylist() == [
        [
            {"start": 0, "end": 10, "text": "Zoë left.", "dialog": []},
            {"start": 11, "end": 25, "text": '"Go," he said.', "dialog": [span]},
        ],
        None,
    ]


@pytest.mark.parametrize("size", ["chars", lambda text: len(text) + 1])
def test_a_chunker_takes_columns_too(size):
    chunker = Chunker(20, size=size)
    frame = pl.DataFrame({"text": ROWS})
    chunks = pl.Series(chunker.split_arrow(frame["text"])).to_list()
    assert chunks == [None if row is None else chunker.split(row) for row in ROWS]


@pytest.mark.parametrize(
    ("column", "error", "message"),
    [
        (ROWS, TypeError, "must be an Arrow column.* not list"),
        (pa.array([1]), TypeError, "must hold strings, not Int64"),
        (pa.table({"text": ROWS}), TypeError, "pick one column"),
        (pa.array([b"Go.", b"\xff"]).view(pa.string()), ValueError, "row 1 of the column is not UTF-8"),
    ],
)
def test_a_bad_column_is_named(column, error, message):
    with pytest.raises(error, match=message):
        SPLITTER.split_arrow(column)


def test_importing_seams_imports_no_optional_library():
    optional = "{'pyarrow', 'polars', 'spacy', 'langchain_core', 'llama_index', 'tokenizers', 'asyncio'}"
    subprocess.run(
        [sys.executable, "-c", f"import sys, seams; assert not {optional} & set(sys.modules)"], check=True
    )
