"""A Spark job: from a folder of books to Parquet, a row a sentence.

    spark-submit split_books.py s3a://bucket/books s3a://bucket/sentences

It names no master and no file system, and no text passes through the driver.
"""

import argparse
import codecs
import sys
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from pyspark import AccumulatorParam
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

import seams

DIALOG = pa.struct([("start", pa.int64()), ("end", pa.int64()), ("pair", pa.string())])
SCHEMA = pa.schema(
    [
        ("path", pa.string()),
        ("index", pa.int64()),
        ("start", pa.int64()),
        ("end", pa.int64()),
        ("text", pa.string()),
        ("dialog", pa.list_(DIALOG)),
    ]
)


class ByteOffsets:
    """Turns indexes into a string into offsets into its UTF-8, which can seek in the file."""

    def __init__(self, text: str) -> None:
        utf8 = np.frombuffer(text.encode(), np.uint8)
        continuations = np.flatnonzero(utf8 & 0xC0 == 0x80)
        # For each byte that starts no character, the first index that it pushes along.
        self.pushes = continuations - np.arange(len(continuations))

    def of(self, indexes: list[int]) -> pa.Array:
        array = np.array(indexes, np.int64)
        return pa.array(array + np.searchsorted(self.pushes, array, side="right"))


def rows(splitter: seams.Splitter, path: str, text: str) -> pa.RecordBatch:
    """The rows of one book, built a column at a time."""
    sentences = splitter.sentences(text)
    offsets = ByteOffsets(text)
    dialog = [sentence.dialog for sentence in sentences]
    spans = [span for spans in dialog for span in spans]
    span_columns = [
        offsets.of([span.start for span in spans]),
        offsets.of([span.end for span in spans]),
        pa.array([span.pair for span in spans], pa.string()),
    ]
    columns = [
        pa.repeat(path, len(sentences)),
        np.arange(len(sentences)),
        offsets.of([sentence.start for sentence in sentences]),
        offsets.of([sentence.end for sentence in sentences]),
        pa.array([sentence.text for sentence in sentences], pa.string()),
        pa.ListArray.from_arrays(
            np.cumsum([0, *map(len, dialog)]), pa.StructArray.from_arrays(span_columns, fields=DIALOG)
        ),
    ]
    return pa.record_batch(columns, SCHEMA)


def decode(content: bytes, encoding: str) -> str:
    text = content.decode(encoding)
    if "\0" in text:
        raise UnicodeError(f"it holds a NUL, so it is binary or not {encoding}")
    return text


class Union(AccumulatorParam[set[str]]):  # type: ignore[misc, unused-ignore]
    """Gathers a set, so that a task that Spark runs twice counts once."""

    def zero(self, value: set[str]) -> set[str]:
        return set()

    def addInPlace(self, value1: set[str], value2: set[str]) -> set[str]:
        value1 |= value2
        return value1


def run(spark: SparkSession, splitter: seams.Splitter, options: argparse.Namespace) -> set[str]:
    """Writes the rows, and returns a message for each book that could not be read."""
    faults = spark.sparkContext.accumulator(set[str](), Union())

    # The splitter is pickled with this function, its spec included: executors need no spec file.
    def split(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for path, content in zip(batch["path"], batch["content"], strict=True):
                try:
                    yield rows(splitter, path.as_py(), decode(content.as_py(), options.encoding))
                except UnicodeError as error:
                    faults.add({f"{path}: {error}"})

    reader = spark.read.format("binaryFile").options(
        recursiveFileLookup=True,
        pathGlobFilter=options.glob,
        # By default Spark also passes over names that start with `_`, without a word.
        ignoredPathSegmentRegex=r"^\.",
    )
    books = reader.load(options.books).select("path", "content")
    # `isEmpty` would run a task for every partition.
    if books.rdd.getNumPartitions() == 0:
        return {f"{options.books}: no file matches '{options.glob}'; --glob sets the pattern"}
    sentences = books.mapInArrow(split, from_arrow_schema(SCHEMA))
    sentences.write.parquet(options.out, compression="zstd")
    return set(faults.value)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Split a folder of books into Parquet, a row a sentence.")
    parser.add_argument("books", help="a folder, on any file system that Spark reads")
    parser.add_argument("out", help="the folder to write, which must not exist")
    parser.add_argument("--spec", default="english", help="a built-in spec's name, or a file on the driver")
    parser.add_argument("--paragraphs", choices=["blank", "line"], default="blank", help="what ends one")
    parser.add_argument("--glob", default="*.txt", help="which files to take (default *.txt)")
    parser.add_argument("--encoding", default="utf-8", help="that of every file (default utf-8)")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    try:
        codecs.lookup(options.encoding)
        splitter = seams.Splitter(options.spec, paragraphs=options.paragraphs)
    except (LookupError, seams.SpecError) as error:
        sys.exit(str(error))
    # Spark takes each file to cost 4 MB, which would make tasks of only a few books.
    builder = SparkSession.builder.appName("seams").config("spark.sql.files.openCostInBytes", "256k")
    with builder.getOrCreate() as spark:
        try:
            faults = run(spark, splitter, options)
        except AnalysisException as error:  # such as no folder of books, or an output that exists
            faults = {str(error)}
    if faults:
        sys.exit("\n".join(f"error: {fault}" for fault in sorted(faults)))


if __name__ == "__main__":
    main()
