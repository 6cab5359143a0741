"""Arrow columns in and out, with PyArrow, Polars and pandas."""

import subprocess
import sys

import pandas as pd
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
        pa.array(ROWS).dictionary_encode(),
        pa.array(["Not this.", *ROWS]).dictionary_encode(null_encoding="encode")[1:],
        pl.Series(ROWS),
        pl.Series(ROWS, dtype=pl.Categorical),
        pd.Series(ROWS),
        pd.Series(ROWS, dtype="category"),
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
@pytest.mark.parametrize(
    "column",
    [
        pa.chunked_array([], pa.string()),
        pa.array([]),
        pa.array([None, None]),
        pa.array([None], pa.string()).dictionary_encode(),
        pl.Series([]),
        pl.Series([None, None]),
        pd.Series([]),
        pd.Series([float("nan")]),
    ],
)
def test_a_column_with_no_values_gives_one_of_the_usual_type(column, details):
    lists = pa.array(SPLITTER.split_arrow(column, details=details))
    assert lists.to_pylist() == [None] * len(column)
    assert lists.type == pa.array(SPLITTER.split_arrow(pa.array(ROWS), details=details)).type


@pytest.mark.parametrize("details", [False, True])
@pytest.mark.parametrize("rows", [ROWS, ["One. Two.", "Three. Four."], ["One."], []])
def test_pandas_gets_a_list_in_each_row(rows, details):
    frame = pd.DataFrame({"text": rows}, index=range(5, 5 + len(rows)))
    frame["lists"] = lists = SPLITTER.split_arrow(frame["text"], details=details)
    assert frame["lists"].tolist() == pa.array(lists).to_pylist()


def test_a_column_has_rows():
    lists = SPLITTER.split_arrow(pa.array(ROWS))
    assert [lists[0], lists[-3]] == SPLIT[:2]
    with pytest.raises(IndexError):
        lists[len(ROWS)]


@pytest.mark.parametrize("lists", [pa.list_, pa.large_list])
@pytest.mark.parametrize("strings", [pa.string(), pa.large_string(), pa.string_view()])
@pytest.mark.parametrize("cutter", [SPLITTER, Chunker(20)])
def test_a_requested_type_is_given(cutter, lists, strings):
    array = pa.array(cutter.split_arrow(pa.array(ROWS)), type=lists(strings))
    array.validate(full=True)
    assert (array.type, array.to_pylist()) == (
        lists(strings),
        [None if row is None else cutter.split(row) for row in ROWS],
    )


def test_details_take_a_requested_type_or_refuse_it():
    lists = SPLITTER.split_arrow(pa.array(['"Go," he said.']), details=True)
    spans = pa.list_(pa.struct([("end", pa.int32()), ("role", pa.string())]))
    array = pa.array(lists, type=pa.list_(pa.struct([("start", pa.int64()), ("dialog", spans)])))
    assert array.to_pylist() == [[{"start": 0, "dialog": [{"end": 5, "role": "speech"}]}]]
    with pytest.raises(TypeError, match=r"cannot give .* as Int64"):
        pa.array(lists, type=pa.int64())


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
    optional = (
        "{'pyarrow', 'polars', 'spacy', 'langchain_core', 'llama_index', 'numpy', 'tokenizers', 'asyncio'}"
    )
    subprocess.run(
        [sys.executable, "-c", f"import sys, seams; assert not {optional} & set(sys.modules)"], check=True
    )
