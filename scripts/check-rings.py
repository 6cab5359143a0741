#!/usr/bin/env python3
"""Fails if the modules of any crate import each other in a ring.

Siblings are compared, a folder counting as one module with all that is in it. A name that a module
only re-exports counts as coming from where it is defined. Tests and comments do not count.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
Use = tuple[Module, Module]  # where a `use` stands, and its path

ROOT = Path(__file__).resolve().parent.parent
NO_CODE = re.compile(
    r"""//.*|r(#+)"(?s:.*?)"\1|'\\?"'|"(?:\\(?s:.)|[^"\\])*"|#\[cfg\(test\)\]\nmod \w+ \{(?s:.*)"""
)
PATH = re.compile(r"(?<![\w:])(\w+)((?:::\w+)*)(::\{[^;]*\}(?=;))?")


def module_of(file: Path, source: Path) -> Module:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def paths(code: str) -> Iterator[Module]:
    """Each path in `code`, with the braces of a `use` multiplied out."""
    for first, rest, braces in PATH.findall(code):
        stem = (first, *rest.split("::")[1:])
        if rest and not braces:
            yield stem
        stems = [stem]
        for path, opens, closes in re.findall(r"(\w+(?:::\w+)*)(::\{)?|(\})", braces):
            if closes:
                stems.pop()
            elif opens:
                stems.append((*stems[-1], *path.split("::")))
            else:
                yield (*stems[-1], *path.split("::"))


class Crate:
    def __init__(self, source: Path) -> None:
        files = (file for file in sorted(source.rglob("*.rs")) if file.stem != "tests")
        self.code = {module_of(file, source): NO_CODE.sub("", file.read_text("utf-8")) for file in files}

    def resolve(self, here: Module, path: Module, followed: tuple[Use, ...] = ()) -> Module | None:
        """The module that defines what `path` names, if that is in this crate."""
        if path[0] not in ("crate", "self", "super") and (*here, path[0]) not in self.code:
            return None
        for name in path:
            if name in ("crate", "self", "super"):
                here = {"crate": (), "self": here, "super": here[:-1]}[name]
            elif (*here, name) in self.code:
                here = (*here, name)
            else:
                uses = paths(" ".join(re.findall(r"\buse [^;]*;", self.code.get(here, ""))))
                # `use self::Enum::*` ends in the name too, and leads back to itself.
                origin = next((use for use in uses if use[-1] == name and (here, use) not in followed), None)
                return self.resolve(here, origin, (*followed, (here, origin))) if origin else here
        return here

    def ring(self) -> list[str]:
        imports: dict[str, set[str]] = defaultdict(set)
        for here, code in self.code.items():
            for there in filter(None, (self.resolve(here, path) for path in paths(code))):
                fork = next((i + 1 for i, (a, b) in enumerate(zip(here, there, strict=False)) if a != b), 0)
                if fork:
                    imports["::".join(here[:fork])].add("::".join(there[:fork]))
        try:
            TopologicalSorter({module: sorted(used) for module, used in imports.items()}).prepare()
        except CycleError as error:
            return list(reversed(error.args[1]))
        return []


def main() -> int:
    sources = [ROOT / "src", *sorted(ROOT.glob("seams-*/src"))]
    rings = {source: ring for source in sources if (ring := Crate(source).ring())}
    for source, ring in rings.items():
        print(f"{source.relative_to(ROOT)}: a ring of imports: {' -> '.join(ring)}", file=sys.stderr)
    if not rings:
        print(f"ok: the modules of {len(sources)} crates depend one way")
    return 1 if rings else 0


if __name__ == "__main__":
    sys.exit(main())
