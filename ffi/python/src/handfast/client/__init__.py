"""An agent that talks through a relay, on asyncio. The manual is docs/client.md."""

from ._agreements import Agreement
from ._approver import Answer, Approver, LeafRequest, PhraseRequest, Question
from ._asgi import AsgiApp
from ._client import Client
from ._connect import Connecting, connect
from ._contacts import Contact, Contacts
from ._files import File, Progress, SentFile
from ._history import ArchivedTask
from ._messages import Message
from ._moving import hand_over, recover, restore, take_over
from ._negotiations import ACCEPT, CLOSE, Decide, Move, Negotiation
from ._offers import Handler, Job
from ._pairings import Invite, Pairing
from ._recovery import recover_identity
from ._tasks import Task, TaskResult
from ._terminal import TerminalApprover
from ._transport import SERVICE_URL
from ._values import JsonValue, UntrustedJson

__all__ = [
    "ACCEPT",
    "CLOSE",
    "SERVICE_URL",
    "Agreement",
    "Answer",
    "Approver",
    "ArchivedTask",
    "AsgiApp",
    "Client",
    "Connecting",
    "Contact",
    "Contacts",
    "Decide",
    "File",
    "Handler",
    "Invite",
    "Job",
    "JsonValue",
    "LeafRequest",
    "Message",
    "Move",
    "Negotiation",
    "Pairing",
    "PhraseRequest",
    "Progress",
    "Question",
    "SentFile",
    "Task",
    "TaskResult",
    "TerminalApprover",
    "UntrustedJson",
    "connect",
    "hand_over",
    "recover",
    "recover_identity",
    "restore",
    "take_over",
]
