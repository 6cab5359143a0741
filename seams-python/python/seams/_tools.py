"""The tools for those who write specs: `check`, `explain`, `diff`, `score`, `learn` and `specs`."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from seams._native import Check, diff_json, explain_json, learn_toml, score_json, specs_json

Spec = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class _Result:
    data: dict[str, Any] = field(repr=False)
    """All that the command gives with `--format json`."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Report(_Result):
    """What `check` found. It prints as `seams check` does."""

    passed: bool
    """Whether the spec has no fault."""
    codes: tuple[str, ...]
    """The code of each fault, such as "gap"."""
    laws: dict[str, Literal["proved", "failed", "waived", "not-run"]] = field(repr=False)
    """What came of each law, inherited or not, by its name."""
    diagnostics: str = field(repr=False)
    """The warnings and the faults, each with its lines of the spec."""
    _check: Check = field(repr=False, compare=False)

    def render(self, format: Literal["text", "json", "markdown", "sarif", "html"]) -> str:
        """Return the report in one of the forms of `seams check --format`."""
        return self._check.render(format)


@dataclass(frozen=True, kw_only=True)
class Seam:
    """One occurrence of a mark, which is `text[seam.start:seam.end]`, and why it was decided as it was."""

    start: int
    end: int
    state: str
    before: tuple[str, ...]
    """The kinds that hold before it."""
    after: tuple[str, ...]
    """The kinds that hold after it."""
    rule: str
    file: str
    """Where the rule was written."""
    line: int
    action: Literal["continue", "split", "split-before"]
    next: str
    """The state that follows."""


@dataclass(frozen=True, kw_only=True)
class Explanation(_Result):
    """Why a text is split as it is. It prints as `seams explain` does."""

    seams: list[Seam]


@dataclass(frozen=True, kw_only=True)
class Comparison(_Result):
    """How two specs differ. It prints as `seams diff` does."""

    equal: bool
    """Whether it is proved that no text tells them apart."""


@dataclass(frozen=True, kw_only=True)
class Score(_Result):
    """How well a spec finds the ends of sentences inside paragraphs. It prints as `seams score` does."""

    precision: float
    """A percentage, as are `recall` and `f1`."""
    recall: float
    f1: float
    right: int
    extra: int
    missed: int


def specs() -> dict[str, str]:
    """Return the name of each built-in spec, with what it is for."""
    return {spec["name"]: spec["summary"] for spec in json.loads(specs_json())}


def check(spec: Spec, *, base: Spec | None = None) -> Report:
    """Prove a built-in spec or a file. Faults are in the report, and raise nothing.

    With an earlier spec as `base`, the report leads with what changed.

    >>> check("classic")
    Report(passed=True, codes=())
    """
    checked = Check(spec, base)
    data = json.loads(checked.render("json"))
    return Report(
        data=data,
        passed=data["passed"],
        codes=tuple(fault["code"] for fault in data["faults"]),
        laws={law["name"]: law["result"] for law in data["laws"]},
        diagnostics=checked.diagnostics(),
        _text=checked.render("text"),
        _check=checked,
    )


def explain(text: str, spec: Spec = "auto", *, paragraphs: str = "auto") -> Explanation:
    """Return each seam of `text`, with the rule that decides it.

    A spec whose example fails can be explained. One with a gap or an overlap raises `SpecError`.

    >>> [(seam.start, seam.action) for seam in explain("Zoë met Dr. Hale. He knew", "classic").seams]
    [(10, 'continue'), (16, 'split')]
    """
    fields, shown = explain_json(text, spec, paragraphs)
    data = json.loads(fields)
    dialog = [span for sentence in data["sentences"] for span in sentence["dialog"]]
    _count_code_points(text, data["seams"] + data["sentences"] + dialog)
    return Explanation(data=data, seams=[_seam(seam) for seam in data["seams"]], _text=shown)


def _count_code_points(text: str, spans: list[dict[str, Any]]) -> None:
    """Turn the `start` and `end` of each span from bytes into indices of `text`."""
    utf8, passed, indices = text.encode(), 0, {0: 0}
    for offset in sorted({span[key] for span in spans for key in ("start", "end")}):
        indices[offset] = indices[passed] + len(utf8[passed:offset].decode())
        passed = offset
    for span in spans:
        span.update(start=indices[span["start"]], end=indices[span["end"]])


def _seam(fields: dict[str, Any]) -> Seam:
    rule = fields["rule"]
    return Seam(
        **{key: fields[key] for key in ("start", "end", "state", "action", "next")},
        before=tuple(fields["before"]),
        after=tuple(fields["after"]),
        rule=rule["name"],
        file=rule["file"],
        line=rule["line"],
    )


def diff(old: Spec, new: Spec) -> Comparison:
    """Find each kind of text that two specs split differently, or prove that there is none."""
    fields, shown = diff_json(old, new)
    data = json.loads(fields)
    return Comparison(data=data, equal=data["equal"], _text=shown)


def score(gold: str | Iterable[str], spec: Spec = "auto", *, separator: str = " ") -> Score:
    """Measure a spec against gold: a list of sentences, or the text of a file that `seams score` reads.

    An empty sentence ends a paragraph. `separator` is put between the others.

    >>> score(["Ask Insp. Hale.", "He knows."], "classic").precision
    50.0
    """
    text = gold if isinstance(gold, str) else "\n".join(" ".join(str.splitlines(each)) for each in gold)
    fields, shown = score_json(text, not isinstance(gold, str), spec, separator)
    data = json.loads(fields)
    figures = {key: data[key] for key in ("precision", "recall", "f1", "right", "extra", "missed")}
    return Score(data=data, _text=shown, **figures)


def learn(texts: str | Iterable[str], spec: Spec = "auto", *, paragraphs: str = "auto") -> str:
    """Return a layer over `spec`, as TOML, of the abbreviations, titles and starters that raw text shows."""
    return learn_toml([texts] if isinstance(texts, str) else texts, spec, paragraphs)
