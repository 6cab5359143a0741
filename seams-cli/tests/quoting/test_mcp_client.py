"""Tries `seams mcp` with the official Python client. Run it through scripts/test-mcp."""

import json
import os

import pytest
from mcp import Client, StdioServerParameters

STORY = (
    "CHAPTER I\r\n\r\nThe tide was out. Zoë walked\r\nto the harbour.\r\n\r\n"
    "CHAPTER II\r\n\r\n“Wait!” she said. “The harbour!” said Nora.\r\n"
)
VERSIONS = {"auto": "2026-07-28", "legacy": "2025-11-25"}

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("mode", VERSIONS)]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def client(tmp_path, mode):
    (tmp_path / "root").mkdir()
    (tmp_path / "root/story.txt").write_bytes(STORY.encode())
    (tmp_path / "outside.txt").write_text("Private.")
    server = StdioServerParameters(
        command=os.environ["SEAMS"], args=["mcp", "--root", str(tmp_path / "root")]
    )
    async with Client(server, mode=mode) as connected:
        yield connected


async def quote(client, **arguments):
    """The answer, which the client has checked against the tool's schema."""
    result = await client.call_tool("quote", {"path": "story.txt", **arguments})
    assert not result.is_error, result.content
    answer = result.structured_content
    assert json.loads(result.content[0].text) == answer
    for passage in answer["passages"]:
        assert STORY.encode()[passage["start"] : passage["end"]].decode() == passage["text"]
    return answer


async def refusal(client, **arguments):
    result = await client.call_tool("quote", {"path": "story.txt", **arguments})
    assert result.is_error
    return result.content[0].text


async def test_the_version_is_agreed(client, mode):
    assert client.protocol_version == VERSIONS[mode]


async def test_documents_are_listed(client):
    result = await client.call_tool("list_documents")
    assert result.structured_content == {"documents": [{"path": "story.txt", "bytes": len(STORY.encode())}]}


async def test_each_example_runs_as_a_request_and_as_a_query(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    lines = tools["quote"].description.splitlines()
    examples = [line.removeprefix("- ").split(" => ") for line in lines if line.startswith("- ")]
    assert len(examples) >= 7
    for request, query in examples:
        assert await quote(client, request=request) == await quote(client, query=json.loads(query))


async def test_pages_join_up(client):
    pages = [await quote(client, request="read it all", page_size=20)]
    while pages[-1]["more"]:
        pages.append(await quote(client, request="read it all", page_size=20, cursor=pages[-1]["cursor"]))
    assert len(pages) > 1
    assert "".join(page["passages"][0]["text"] for page in pages) == STORY


async def test_a_cursor_steps_until_the_file_changes(client, tmp_path):
    cursor = (await quote(client, request="find tide"))["cursor"]
    answer = await quote(client, request="next sentence", cursor=cursor)
    assert answer["passages"][0]["text"] == "Zoë walked\r\nto the harbour."
    (tmp_path / "root/story.txt").write_bytes(STORY.replace("out", "low").encode())
    assert "stale" in await refusal(client, request="next sentence", cursor=cursor)


async def test_empty_arguments_count_as_missing(client):
    assert (await quote(client, request="", cursor="", query={"mode": "stats"}))["stats"]["lines"] == 8


async def test_refusals_give_hints(client):
    assert "lines 5 to 10" in await refusal(client, request="is it any good?")
    assert "has 8 lines" in await refusal(client, request="line 99")
    assert "under the roots" in await refusal(client, request="line 1", path="../outside.txt")


async def test_the_other_tools_keep_to_their_schemas(client):
    found = (await client.call_tool("search_documents", {"text": "tide"})).structured_content
    assert found["documents"][0]["passages"][0]["text"] == "The tide was out."
    near = (await client.call_tool("search_documents", {"text": "the sea was out"})).structured_content
    assert near["nearest"][0]["near"]["differences"] == [{"quoted": "sea", "found": "tide"}]
    outline = (await client.call_tool("outline", {"path": "story.txt"})).structured_content
    assert [section["title"] for section in outline["sections"]] == ["CHAPTER I", "CHAPTER II"]
    assert (await quote(client, request='verify "the sea was out"'))["nearest"]
