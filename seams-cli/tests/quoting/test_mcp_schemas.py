"""Puts the tools' schemas through the converters of real clients, offline."""

import copy
import json
import os

import pytest
from agents.strict_schema import ensure_strict_json_schema
from google.genai import _mcp_utils
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from openai.lib._pydantic import _ensure_strict_json_schema

pytestmark = pytest.mark.anyio

# For each tool, the least that a call needs.
CALLS = {
    "list_documents": {},
    "quote": {"path": "a.txt", "query": {"mode": "search", "text": "tide"}},
    "search_documents": {"text": "tide"},
    "outline": {"path": "a.txt"},
}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def client(tmp_path):
    (tmp_path / "a.txt").write_text("CHAPTER I\n\nThe tide was out.\n")
    server = StdioServerParameters(command=os.environ["SEAMS"], args=["mcp", "--root", str(tmp_path)])
    async with Client(server) as connected:
        yield connected


@pytest.fixture
async def tools(client):
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == list(CALLS)
    return tools


async def test_no_schema_has_what_clients_drop_or_warn_of(tools):
    for schema in [it for tool in tools for it in (tool.input_schema, tool.output_schema)]:
        Draft202012Validator.check_schema(schema)
        for keyword in [
            "$ref",
            "$defs",
            "oneOf",
            "anyOf",
            "allOf",
            "const",
            "format",
            "additionalProperties",
        ]:
            assert f'"{keyword}":' not in json.dumps(schema)


async def test_google_keeps_every_argument_and_its_type(tools):
    def compare(converted, schema):
        assert converted.type.value.lower() in schema["type"]
        assert converted.enum == schema.get("enum")
        assert (converted.properties or {}).keys() == schema.get("properties", {}).keys()
        for name, inner in schema.get("properties", {}).items():
            compare(converted.properties[name], inner)

    for tool in tools:
        (declaration,) = _mcp_utils.mcp_to_gemini_tool(tool).function_declarations
        compare(declaration.parameters, tool.input_schema)


def filled(schema, given):
    """A call with every argument, as a model must make it in OpenAI's strict mode."""
    if not isinstance(given, dict):
        return schema.get("enum", [None])[0] if given is None else given
    return {name: filled(inner, given.get(name)) for name, inner in schema["properties"].items()}


@pytest.mark.parametrize(
    "convert", [ensure_strict_json_schema, lambda it: _ensure_strict_json_schema(it, path=(), root=it)]
)
async def test_a_call_in_openais_strict_mode_gets_the_same_result(client, tools, convert):
    for tool in tools:
        strict = convert(copy.deepcopy(tool.input_schema))
        call = filled(strict, CALLS[tool.name])
        Draft202012Validator(strict).validate(call)
        results = [await client.call_tool(tool.name, it) for it in (call, CALLS[tool.name])]
        assert not results[0].is_error
        assert results[0].structured_content == results[1].structured_content


async def test_the_server_takes_the_arguments_that_its_schema_does(client, tools):
    """Each argument gets each value. What the schema allows may still be absent from the document."""
    for tool in tools:
        validator, base = Draft202012Validator(tool.input_schema), CALLS[tool.name]
        names = tool.input_schema["properties"]
        for value in ["", "text", 0, 1, 2.0, 2.5, -1, 100_001, True, [], {}]:
            calls = [{**base, name: value} for name in [*names, "unknown"]]
            if "query" in names:
                calls += [
                    {**base, "query": {**base["query"], it: value}} for it in names["query"]["properties"]
                ]
            for call in calls:
                result = await client.call_tool(tool.name, call)
                is_refused = result.is_error and "bad arguments" in result.content[0].text
                assert is_refused != validator.is_valid(call), (call, result.content)
