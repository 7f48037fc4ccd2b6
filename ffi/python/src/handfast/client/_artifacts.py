"""An artifact, which a host with no driver sends in place of a file."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from .. import (
    Artifact,
    ArtifactEvent,
    DownloadErrand,
    ErrorCode,
    RelayRequest,
    Remedy,
    Untrusted,
    read_relay_answer,
)
from ._approver import relay_of
from ._errors import refusal
from ._files import File
from ._http import NoResponse
from ._link import Link, loop_of

# As for the driver's requests.
_STALL = timedelta(seconds=30)
_MAX_RESPONSE = 17 << 20


class _HasArtifact(File):
    __slots__ = ("_artifact",)
    _artifact: Artifact


@dataclass(slots=True, eq=False)
class ArtifactFile(_HasArtifact):
    """It has no name of its own, its `hash` is of the sealed bytes, and it is fetched whole."""

    @classmethod
    def _of_event(cls, link: Link, event: ArtifactEvent) -> Self:
        artifact = event.artifact
        file = cls(link, event.peer, event.id, Untrusted("artifact"), artifact.size, artifact.hash)
        file._artifact = artifact  # type: ignore[misc]  # as in Linked
        return file

    async def _chunks(self) -> AsyncGenerator[bytes, None]:
        loop = loop_of(self._link)
        errand = DownloadErrand(peer=self.peer, hash=self.hash)
        http = await loop.run(lambda agent: agent.relay_request(errand))
        relay = loop.agent.contact(self.peer).address.as_str().rpartition("/m/")[0]
        request = RelayRequest(
            id=0,
            http=http,
            must_be_public=relay != relay_of(loop.agent.chain()),
            stall=_STALL,
            max_response=_MAX_RESPONSE,
        )
        answer = await loop.http.exchange(request, b"")
        if isinstance(answer, NoResponse):
            reason = "the sender's relay is out of reach, or not public"
            raise refusal(ErrorCode.RELAY_UNREACHABLE, reason, Remedy.RETRY_LATER)
        sealed = read_relay_answer(answer.status, answer.body).artifact or b""
        with loop.agent.open_artifact(self._artifact) as reader:
            yield reader.push(sealed) + reader.finish()
