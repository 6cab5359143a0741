"""Holds the binary named by $SEAMS, and the installed wheel, to each release."""

import json
import os
import pickle
import shlex
from collections.abc import Iterator
from pathlib import Path

import pytest

from probe import Binary, Json, python_api, state

FOLDERS = sorted(Path(__file__).resolve().parent.glob("[0-9]*"))
pytestmark = pytest.mark.parametrize("release", FOLDERS, ids=lambda folder: folder.name)

# Wording and tokens, which must be there but may change.
FREE = {"note", "error", "cursor"}


@pytest.fixture
def binary(release: Path) -> Binary:
    return Binary(Path(os.environ["SEAMS"]).resolve(), release)


def stored(release: Path, name: str) -> list[Json]:
    entries = json_lines((release / f"{name}.jsonl").read_text(encoding="utf-8"))
    assert entries
    return entries


def stored_map(release: Path, name: str) -> Json:
    return {key: value for entry in stored(release, name) for key, value in entry.items()}


def json_lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.split("\n") if line]


def losses(old: Json, new: Json, path: str = "", *, values: bool = True) -> Iterator[str]:
    """What `new` lacks of `old`, or has changed. Without `values`, only keys and types count."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                is_free = key in FREE and isinstance(value, str)
                yield from losses(value, new[key], f"{path}/{key}", values=values and not is_free)
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new) if values else old and not new:
            yield f"{path} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new if values else new[:1], strict=False)):
            yield from losses(*pair, f"{path}/{index}", values=values)
    elif old != new if values else old is not None and type(old) is not type(new):
        yield f"{path} was {old!r}, and is {new!r}"


def test_flags(release: Path, binary: Binary) -> None:
    assert list(losses(stored_map(release, "flags"), binary.flags())) == []


@pytest.mark.parametrize("name", ["commands", "cursors"])
def test_commands(release: Path, binary: Binary, name: str) -> None:
    for old in stored(release, name):
        new = binary.run(*shlex.split(old["command"]))
        assert new.returncode == old["code"], (old["command"], new.stderr)
        read = json_lines if old["stdout"].startswith("{") else str
        assert list(losses(read(old["stdout"]), read(new.stdout.decode()))) == [], old["command"]


def test_reports(release: Path, binary: Binary) -> None:
    for old in stored(release, "reports"):
        new = binary.run(*shlex.split(old["command"]))
        assert new.returncode == old["code"], (old["command"], new.stderr)
        assert list(losses(json.loads(old["stdout"]), json.loads(new.stdout), values=False)) == []


def test_mcp_tools(release: Path, binary: Binary) -> None:
    assert list(losses(stored_map(release, "tools"), binary.tools())) == []
    for call in stored(release, "calls"):
        assert list(losses(call["result"], binary.call(call["tool"], call["arguments"]))) == [], call


def test_python_signatures(release: Path) -> None:
    old, new = stored_map(release, "python"), python_api()
    assert list(losses(old, new)) == []
    for name, item in old.items():
        added = {
            key: it for key, it in new[name].get("parameters", {}).items() if key not in item["parameters"]
        }
        assert all("default" in parameter for parameter in added.values()), f"{name} needs more: {added}"


def test_pickles(release: Path) -> None:
    for old in stored(release, "pickles"):
        value = pickle.loads((release / "pickles" / f"{old['name']}.pickle").read_bytes())
        for copy in [value, pickle.loads(pickle.dumps(value))]:
            assert list(losses(old["state"], state(copy, old["text"]), old["name"])) == []
