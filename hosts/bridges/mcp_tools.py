"""A server and its user, on the official MCP SDK for Python."""

import asyncio

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import Context, MCPServer
from starlette.applications import Starlette


def new_app() -> Starlette:
    server = MCPServer("tools", log_level="WARNING")

    @server.tool()
    def test_simple_text() -> str:
        return "Simple"

    @server.tool()
    async def test_tool_with_progress(context: Context) -> str:
        for step in [0, 50, 100]:
            await context.report_progress(step, 100)
            await asyncio.sleep(0.05)
        return "Done"

    return server.streamable_http_app()


app = new_app()


async def use(url: str, http: httpx2.AsyncClient) -> None:
    steps: list[float] = []

    async def note(progress: float, total: float | None, message: str | None) -> None:
        steps.append(progress)

    async with Client(streamable_http_client(url, http_client=http)) as client:
        assert "test_simple_text" in [tool.name for tool in (await client.list_tools()).tools]
        result = await client.call_tool("test_tool_with_progress", progress_callback=note)
    assert (steps, result.content[0].model_dump()["text"]) == ([0, 50, 100], "Done")
