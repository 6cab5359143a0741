"""Describes what a `seams` binary and the installed wheel offer, to be stored or compared."""

import dataclasses
import inspect
import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import seams

Json = Any

MCP_META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


@dataclasses.dataclass(frozen=True)
class Binary:
    """A `seams` binary, and the folder that it runs in."""

    path: Path
    folder: Path

    def run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([self.path, *arguments], cwd=self.folder, capture_output=True, check=False)

    def output(self, *arguments: str) -> str:
        result = self.run(*arguments)
        if result.returncode != 0:
            raise RuntimeError(f"seams {' '.join(arguments)}: {result.stderr.decode()}")
        return result.stdout.decode()

    def flags(self) -> Json:
        """For each command and each spelling of a flag: whether it takes a value, which, and its default."""
        commands = re.findall(r"^  ([a-z]+)  ", self.output("-h"), re.MULTILINE)
        return {name: dict(_flags(self.output(name, "-h"))) for name in commands if name != "help"}

    def mcp(self, method: str, **params: Json) -> Json:
        """The result of one request to a server whose root is the folder."""
        command = [str(self.path), "mcp", "--root", ".", "--spec", "specs/english.toml"]
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {**params, "_meta": MCP_META}}
        with subprocess.Popen(
            command, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as server:
            assert server.stdin
            assert server.stdout
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())["result"]

    def tools(self) -> Json:
        """For each MCP tool: its arguments, which of them are required, and the fields of its result."""
        return {
            tool["name"]: {
                "arguments": dict.fromkeys(tool["inputSchema"]["properties"], True),
                "required": sorted(tool["inputSchema"].get("required", [])),
                "result": dict.fromkeys(tool["outputSchema"]["properties"], True),
            }
            for tool in self.mcp("tools/list")["tools"]
        }

    def call(self, tool: str, arguments: Json) -> Json:
        result = self.mcp("tools/call", name=tool, arguments=arguments)
        return {key: result[key] for key in ("isError", "structuredContent") if key in result}


def _flags(help_text: str) -> Iterator[tuple[str, Json]]:
    options = help_text.partition("\nOptions:\n")[2].partition("\n\n")[0]
    for entry in re.split(r"\n(?= {2,6}-)", options):
        names, _, about = entry.strip().partition("  ")
        notes = dict(re.findall(r"\[([a-z ]+): ([^]]*)\]", " ".join(about.split())))
        flag: Json = {"takes_value": "<" in names}
        if "possible values" in notes:
            flag["values"] = dict.fromkeys(notes["possible values"].split(", "), True)
        # One with spaces is a description, which may be reworded.
        if " " not in notes.get("default", " "):
            flag["default"] = notes["default"]
        spellings = " ".join([names.partition("<")[0], notes.get("alias", ""), notes.get("aliases", "")])
        yield from ((name, flag) for name in re.findall(r"--?[\w-]+", spellings))


def python_api() -> Json:
    """Each public name of the package and of its classes, with its bases or its parameters."""
    api = {}
    for name in seams.__all__:
        item = getattr(seams, name)
        api[name] = _describe(item)
        if inspect.isclass(item):
            members = {key: value for key, value in vars(item).items() if not key.startswith("_")}
            api |= {f"{name}.{key}": _describe(value) for key, value in members.items()}
    return api


def _describe(item: Json) -> Json:
    if inspect.isclass(item) and issubclass(item, Exception):
        return {"bases": {base.__name__: True for base in item.__mro__[1:]}}
    return {"parameters": dict(_parameters(item))} if callable(item) else {}


def _parameters(function: Callable[..., object]) -> Iterator[tuple[str, Json]]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a class that only the package makes
        return
    for position, parameter in enumerate(parameters):
        described: Json = {}
        if parameter.kind != parameter.KEYWORD_ONLY:
            described["position"] = position
        if parameter.kind != parameter.POSITIONAL_ONLY:
            described["keyword"] = True
        if parameter.default is not parameter.empty:
            described["default"] = repr(parameter.default)
        yield parameter.name, described


def state(value: Json, text: str) -> Json:
    """All that a user can get from an unpickled value, as JSON. A splitter shows what it makes of `text`."""
    if isinstance(value, seams.Splitter):
        return {"spec": value.spec, "paragraphs": value.paragraphs, "split": value.split(text)}
    if isinstance(value, Exception):
        return {"type": type(value).__name__, "message": str(value), **state(vars(value), text)}
    if isinstance(value, dict):
        return {key: state(item, text) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [state(item, text) for item in value]
    if callable(value):
        return state(value(text), text)
    if type(value).__module__.partition(".")[0] == "seams":
        fields = (name for name, it in vars(type(value)).items() if inspect.isdatadescriptor(it))
        return {name: state(getattr(value, name), text) for name in fields if not name.startswith("_")}
    return value
