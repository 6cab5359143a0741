"""Checks a run of the job: its rows are the command line's, and executors made them."""

import argparse
import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet

from split_books import SCHEMA


def job_rows(parquet: Path) -> pa.Table:
    table = pyarrow.parquet.read_table(parquet, schema=SCHEMA)
    return table.set_column(0, "path", pc.replace_substring_regex(table["path"], "^file:", ""))


def command_line_rows(jsonl: Path) -> pa.Table:
    columns = pyarrow.json.ParseOptions(explicit_schema=SCHEMA, unexpected_field_behavior="ignore")
    return pyarrow.json.read_json(jsonl, pyarrow.json.ReadOptions(block_size=64 << 20), columns)


def check_rows(found: pa.Table, expected: pa.Table) -> None:
    order = [("path", "ascending"), ("index", "ascending")]
    found, expected = found.sort_by(order), expected.sort_by(order)
    if found.equals(expected):
        print(f"All {len(found):,} rows equal the command line's.")
        return
    for ours, theirs in zip(found.to_pylist(), expected.to_pylist(), strict=False):
        if ours != theirs:
            sys.exit(f"The first rows that differ:\n  job:          {ours}\n  command line: {theirs}")
    sys.exit(f"The job gave {len(found):,} rows, and the command line {len(expected):,}.")


def check_executors(event_log: Path) -> None:
    events = map(json.loads, event_log.read_bytes().splitlines())
    ended = [event for event in events if event["Event"] == "SparkListenerTaskEnd"]
    writers = [task for task in ended if task["Task Metrics"]["Output Metrics"]["Records Written"]]
    executors = {task["Task Info"]["Executor ID"] for task in writers}
    if not executors or "driver" in executors:
        sys.exit("The rows were not written by executors in processes of their own.")

    metrics = [task["Task Metrics"] for task in writers]
    read = sum(each["Input Metrics"]["Bytes Read"] for each in metrics)
    written = sum(each["Output Metrics"]["Bytes Written"] for each in metrics)
    print(f"Tasks: {len(writers)}. Executors: {len(executors)}. Bytes read: {read:,}. Written: {written:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parquet", type=Path, help="what the job wrote")
    parser.add_argument("jsonl", type=Path, help="what `seams split --format jsonl` printed")
    parser.add_argument("event_log", type=Path, help="Spark's log of the run")
    options = parser.parse_args()
    check_rows(job_rows(options.parquet), command_line_rows(options.jsonl))
    check_executors(options.event_log)


if __name__ == "__main__":
    main()
