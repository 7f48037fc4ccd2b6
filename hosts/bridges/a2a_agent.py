"""An agent and its user, on the official A2A SDK. `a2a.mjs` is the same in JavaScript."""

import asyncio
import os

import httpx
from a2a import helpers, types
from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from starlette.applications import Starlette

FILE = bytes(range(250)) * 200
COPIES = 40


class Agent(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        if files := helpers.get_raw_parts(context.message.parts):
            copies = helpers.new_message([helpers.new_raw_part(files[0] * COPIES)])
            return await event_queue.enqueue_event(copies)
        if (text := context.get_user_input()) == "hello":
            return await event_queue.enqueue_event(helpers.new_text_message("hello to you"))
        task = helpers.new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        if text == "wait":
            await asyncio.Event().wait()
        for number in "123":
            await updater.add_artifact([helpers.new_text_part(number)])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


_own = f"http://localhost:{os.environ.get('PORT', '9999')}"
_card = types.AgentCard(
    name="Counter",
    description="Counts to three.",
    version="1",
    capabilities=types.AgentCapabilities(streaming=True),
    supported_interfaces=[
        types.AgentInterface(url=f"{_own}{path}", protocol_binding=binding, protocol_version="1.0")
        for path, binding in [("/rpc", "JSONRPC"), ("/rest", "HTTP+JSON")]
    ],
)


def new_app() -> Starlette:
    handler = DefaultRequestHandler(Agent(), InMemoryTaskStore(), _card)
    rest = create_rest_routes(handler, path_prefix="/rest")
    return Starlette(
        routes=[*create_agent_card_routes(_card), *create_jsonrpc_routes(handler, "/rpc"), *rest]
    )


app = new_app()


def _saying(part: types.Part) -> types.SendMessageRequest:
    return types.SendMessageRequest(message=helpers.new_message([part], role=types.Role.ROLE_USER))


async def use(url: str, http: httpx.AsyncClient) -> None:
    """Reads the card, and does everything over each of its interfaces."""
    card, state = await A2ACardResolver(http, url).get_agent_card(), types.TaskState
    assert card.name == "Counter" and card.supported_interfaces
    for interface in card.supported_interfaces:
        assert interface.url.startswith(url)
        bindings = [interface.protocol_binding]
        config = ClientConfig(httpx_client=http, supported_protocol_bindings=bindings)
        client = await create_client(card, config)

        [reply] = [it async for it in client.send_message(_saying(helpers.new_text_part("hello")))]
        assert helpers.get_message_text(reply.message) == "hello to you"

        events = [it async for it in client.send_message(_saying(helpers.new_text_part("count")))]
        artifacts = [it.artifact_update.artifact for it in events if it.HasField("artifact_update")]
        assert list(map(helpers.get_artifact_text, artifacts)) == ["1", "2", "3"]
        assert events[-1].status_update.status.state == state.TASK_STATE_COMPLETED

        # This task never ends by itself, so its events can only come as they are made.
        async for event in client.send_message(_saying(helpers.new_text_part("wait"))):
            if (update := event.status_update).status.state == state.TASK_STATE_WORKING:
                task = await client.cancel_task(types.CancelTaskRequest(id=update.task_id))
        assert task.status.state == update.status.state == state.TASK_STATE_CANCELED

        [reply] = [it async for it in client.send_message(_saying(helpers.new_raw_part(FILE)))]
        assert helpers.get_raw_parts(reply.message.parts) == [FILE * COPIES]
