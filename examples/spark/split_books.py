"""A Spark job: from a folder of books to Parquet, a row a sentence.

    spark-submit split_books.py s3a://bucket/books s3a://bucket/sentences

It names no master and no file system, and no text passes through the driver.
"""

import argparse
import re
import sys
import warnings
from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark import AccumulatorParam
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

import seams

PLACE = [("start", pa.int64()), ("end", pa.int64())]
DIALOG = pa.struct([*PLACE, ("pair", pa.string()), ("role", pa.string()), ("continues", pa.bool_())])
SCHEMA = pa.schema(
    [
        ("path", pa.string()),
        ("index", pa.int64()),
        *PLACE,
        ("text", pa.string()),
        ("dialog", pa.list_(DIALOG)),
    ]
)


def rows(splitter: seams.Splitter, path: str, text: str) -> pa.RecordBatch:
    """The rows of one book. No sentence is ever a Python object."""
    lists = splitter.split_arrow(pa.array([text], pa.large_string()), details=True, jobs=1)
    sentences = pa.array(lists).flatten()
    columns = [pa.repeat(path, len(sentences)), pa.arange(0, len(sentences)), *sentences.flatten()]
    return pa.record_batch(columns, SCHEMA.names).cast(SCHEMA)


class Union(AccumulatorParam[set[str]]):  # type: ignore[misc, unused-ignore]
    """Gathers a set, so that a task that Spark runs twice counts once."""

    def zero(self, value: set[str]) -> set[str]:
        return set()

    def addInPlace(self, value1: set[str], value2: set[str]) -> set[str]:
        value1 |= value2
        return value1


def run(spark: SparkSession, splitter: seams.Splitter, options: argparse.Namespace) -> set[str]:
    """Writes the rows, and returns an error for each book that could not be read, and any warnings."""
    faults = spark.sparkContext.accumulator(set[str](), Union())

    # The splitter is pickled with this function, its spec included: executors need no spec file.
    def split(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for path, content in zip(batch["path"], batch["content"], strict=True):
                try:
                    with warnings.catch_warnings(
                        record=True, action="always", category=seams.ReadWarning
                    ) as odd:
                        text = seams.read_text(content.as_py(), encoding=options.encoding)
                except seams.ReadError as error:
                    faults.add({f"error: {path}: {error}"})
                    continue
                faults.add({f"warning: {path}: {warning.message}" for warning in odd})
                yield rows(splitter, path.as_py(), text)

    reader = spark.read.format("binaryFile").options(
        recursiveFileLookup=True,
        pathGlobFilter=options.glob,
        # By default Spark also passes over names that start with `_`, without a word.
        ignoredPathSegmentRegex=r"^\.",
    )
    # Spark takes a path for a pattern.
    books = reader.load(re.sub(r"[][{}*?\\]", r"\\\g<0>", options.books)).select("path", "content")
    # `isEmpty` would run a task for every partition.
    if books.rdd.getNumPartitions() == 0:
        return {f"error: {options.books}: no file matches '{options.glob}'; --glob sets the pattern"}
    sentences = books.mapInArrow(split, from_arrow_schema(SCHEMA))
    sentences.write.parquet(options.out, compression="zstd")
    return set(faults.value)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Split a folder of books into Parquet, a row a sentence.")
    parser.add_argument("books", help="a folder, on any file system that Spark reads")
    parser.add_argument("out", help="the folder to write, which must not exist")
    parser.add_argument(
        "--spec", default="auto", help="auto, a built-in spec's name, or a file on the driver"
    )
    parser.add_argument("--paragraphs", default="auto", help="what ends one (default auto)")
    parser.add_argument("--glob", default="*.txt", help="which files to take (default *.txt)")
    parser.add_argument("--encoding", help="that of every file (default: detected)")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    try:
        seams.read_text(b"", encoding=options.encoding)
        splitter = seams.Splitter(options.spec, paragraphs=options.paragraphs)
    except (LookupError, ValueError) as error:
        sys.exit(str(error))
    # Spark takes each file to cost 4 MB, which would make tasks of only a few books.
    builder = SparkSession.builder.appName("seams").config("spark.sql.files.openCostInBytes", "256k")
    with builder.getOrCreate() as spark:
        try:
            faults = run(spark, splitter, options)
        except AnalysisException as error:  # such as no folder of books, or an output that exists
            faults = {f"error: {error}"}
    sys.stderr.writelines(f"{fault}\n" for fault in sorted(faults))
    sys.exit(any(fault.startswith("error") for fault in faults))


if __name__ == "__main__":
    main()
