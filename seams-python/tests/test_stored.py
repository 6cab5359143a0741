"""The pickles of each release, which every later one must open whole."""

import json
import pickle

import pytest
from store import PICKLES, state


def stored():
    for index in sorted(PICKLES.glob("*/pickles.jsonl")):
        for entry in map(json.loads, index.read_text("utf-8").splitlines()):
            path = index.with_name(f"{entry['name']}.pickle")
            yield pytest.param(path, entry["text"], entry["state"], id=f"{index.parent.name}-{path.stem}")


def as_far_as(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize(("path", "text", "old"), list(stored()))
def test_a_pickle_gives_all_that_it_gave(path, text, old):
    value = pickle.loads(path.read_bytes())
    for copy in [value, pickle.loads(pickle.dumps(value))]:
        assert as_far_as(old, state(copy, text)) == old
