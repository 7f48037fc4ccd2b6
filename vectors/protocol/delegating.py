"""An agent's calls for grants and tasks, as calls.md names them."""

from .canonical import Value, parse
from .codec import MINUTE
from .delegated import TaskOptions
from .engine import Engine
from .grants import Amounts, Narrowing, attenuate, read_grant
from .host import Fields
from .identity import Root
from .issuer import GrantOffer
from .offers import TaskOffer
from .permits import Command, Sandbox, run_permit
from .proofs import Request, prove
from .standing import StandingPermission
from .task import READ_BACK, State
from .tasks import TaskTerms


class Delegating(Engine):
    def issue_grant(self, now: int, offer: GrantOffer) -> bytes:
        self._begin(now)
        return self.granting.issue(offer)

    def refresh_grant(self, now: int, id: bytes, current: str) -> None:
        self._begin(now)
        self.granting.refresh(id, current)

    def attenuate_grant(self, now: int, grant: str, holder: bytes, narrowing: Narrowing) -> str:
        self._begin(now)
        longer = attenuate(now, self._jti(), self.host.key, grant, holder, narrowing)
        self.granting.issuer.log_links("passing", read_grant(longer))
        return longer

    def revoke_grant(self, now: int, id: bytes) -> None:
        self._begin(now)
        self.granting.revoke(self.granting.find(id))
        self.tasking.go_on()

    def revoke_attenuated(self, now: int, attenuated: str) -> None:
        self._begin(now)
        self.granting.revoke_attenuated(attenuated)

    def grant(self, id: bytes) -> Fields:
        return self.granting.find(id).status()

    def grants(self) -> list[Fields]:
        return [grant.status() for _, grant in sorted(self.granting.all.items())]

    def act_under_grant(self, now: int, id: bytes) -> None:
        self._begin(now)
        self.granting.act_under(id)

    def leave_grant(self, now: int) -> bytes:
        self._begin(now)
        return self.granting.leave()

    def acting_under(self) -> bytes | None:
        return self.granting.acting

    def prove_request(self, now: int, request: Request, grant: str | None = None) -> Request:
        self._begin(now)
        return prove(now, self._jti(), self.host.key, grant, request)

    def admit_request(self, now: int, request: Request, capability: str, resource: str) -> bytes:
        self._begin(now)
        return self.granting.issuer.admit(request, capability, resource)

    def publish_grants(self, now: int, max_age: int | None = None) -> dict[str, str]:
        self._begin(now)
        return self.granting.issuer.publish(5 * MINUTE if max_age is None else max_age)

    def rotate_grant_key(self, now: int, overlap: int) -> None:
        self._begin(now)
        self.granting.issuer.rotate(overlap)

    def give_standing_permission(self, now: int, permission: StandingPermission) -> bytes:
        self._begin(now)
        self._bond(permission.peer)
        return self.tasking.standing.ask(permission)

    def revoke_standing_permission(self, now: int, peer: Root) -> None:
        self._begin(now)
        self.tasking.standing.revoke(peer)

    def standing_permissions(self) -> list[StandingPermission]:
        return self.tasking.standing.listed()

    def give_requester_permission(self, now: int, permission: StandingPermission) -> bytes:
        self._begin(now)
        self._bond(permission.peer)
        return self.tasking.requesters.ask(permission)

    def revoke_requester_permission(self, now: int, peer: Root) -> None:
        self._begin(now)
        self.tasking.requesters.revoke(peer)

    def requester_permissions(self) -> list[StandingPermission]:
        return self.tasking.requesters.listed()

    def offer_tasks(self, now: int, offer: TaskOffer) -> None:
        self._begin(now)
        self.tasking.offers.make(offer)
        self.tasking.go_on()

    def withdraw_task_offer(self, now: int, capability: str) -> None:
        self._begin(now)
        self.tasking.offers.withdraw(capability)
        self.tasking.go_on()

    def task_offers(self) -> list[TaskOffer]:
        return list(self.tasking.offers.all.values())

    def delegate(
        self, now: int, worker: Root, capability: str, input: str, options: TaskOptions
    ) -> bytes:
        self._begin(now)
        name = self.tasking.delegate(worker, capability, parse(input), options)
        self.tasking.go_on()
        return name

    def complete_task(self, now: int, requester: Root, id: bytes, completion: Value) -> None:
        self._begin(now)
        self.tasking.complete(self.tasking.find(requester, id), completion)

    def fail_lost_tasks(
        self, now: int, capability: str, still_running: list[Fields]
    ) -> list[Fields]:
        self._begin(now)
        lost: list[Fields] = []
        for (requester, name), task in sorted(self.tasking.all.items()):
            named: Fields = {"requester": requester, "id": name}
            started = (
                task.working and task.may_be_working and not (task.was_restored and task.is_final)
            )
            if started and capability in task.terms.capabilities and named not in still_running:
                if task.was_restored:
                    task.enter(State.unknown, "outcome_unknown")
                else:
                    self.tasking.complete(task, {"outcome": "failed"})
                lost.append(named)
        return lost

    def task_output(self, requester: Root, id: bytes) -> Fields | None:
        return (
            self._proved(output) if (output := self.tasking.find(requester, id).output()) else None
        )

    def task_value(self, requester: Root, id: bytes) -> bytes | None:
        task = self.tasking.find(requester, id)
        return task.value if task.receipt else None

    def request_task(
        self, now: int, worker: Root, grant: str, terms: TaskTerms, input: str
    ) -> None:
        self._begin(now)
        self.tasking.request(worker, grant, terms, parse(input))

    def confirm_task(self, now: int, id: bytes, revision: int, grant: str) -> None:
        self._begin(now)
        self.tasking.find(self.host.chain.root, id).confirm(revision, grant)

    def read_back_task(self, now: int, id: bytes) -> None:
        self._begin(now)
        task = self.tasking.find(self.host.chain.root, id)
        self._bond(task.peer)
        task.order(READ_BACK)

    def cancel_task(self, now: int, requester: Root, id: bytes) -> None:
        self._begin(now)
        self.tasking.find(requester, id).cancel()

    def report_usage(self, now: int, requester: Root, id: bytes, usage: Amounts) -> None:
        self._begin(now)
        self.tasking.work(requester, id).report_usage(usage)

    def finish_task(self, now: int, requester: Root, id: bytes, result: Value) -> None:
        self._begin(now)
        self.tasking.work(requester, id).finish(result)

    def task(self, requester: Root, id: bytes) -> Fields:
        return self._proved(self.tasking.find(requester, id).status())

    def tasks(self) -> list[Fields]:
        return [self._proved(task.status()) for _, task in sorted(self.tasking.all.items())]

    def permit_run(
        self, now: int, requester: Root, id: bytes, sandbox: Sandbox, command: Command
    ) -> Fields:
        self._begin(now)
        terms = self.tasking.work(requester, id).credentials().terms
        return run_permit(now, terms, sandbox, command)

    def issue_handle(
        self, now: int, requester: Root, id: bytes, upstream: str, lifetime: int
    ) -> str:
        self._begin(now)
        table = self.tasking.work(requester, id).credentials()
        return table.add(now, self.host.random, upstream, lifetime)

    def check_handle(self, now: int, requester: Root, id: bytes, handle: str, url: str) -> Fields:
        self._begin(now)
        return self.tasking.work(requester, id).credentials().check(now, handle, url)

    def _proved(self, task: Fields) -> Fields:
        names = [name for name in ("contract", "receipt") if task[name] and self.proofs.held]
        proved = self.proofs.with_proofs([str(task[name]) for name in names])
        return task | dict(zip(names, proved, strict=True))

    def _jti(self) -> bytes:
        return self.host.random.draw("document", 16)
