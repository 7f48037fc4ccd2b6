"""tasks.md, "In the agent": the table of tasks, and the orders that a worker takes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .bond import Bond
from .canonical import Value, canonical, read_wire
from .codec import DAY, Reader, blob, text
from .consent import digest
from .delegated import Delegated, TaskOptions
from .documents import trimmed
from .errors import Refused, require
from .granting import Grants
from .grants import AMOUNTS, GrantLink, Scope, read_grant
from .host import Expiry
from .identity import Root
from .issuer import Grant
from .offers import REFUSED, Offers
from .standing import Standing
from .task import (
    CANCEL,
    CONFIRM,
    ENDED,
    OPEN,
    READ_BACK,
    REQUEST,
    WORKING,
    Reported,
    State,
    Task,
    read_fault,
    report,
)
from .tasks import ISOLATION, Report, TaskTerms, check_work, open_contract, sign_contract, within


class Tasks:
    def __init__(self, grants: Grants) -> None:
        self.grants, self.issuer, self.host = grants, grants.issuer, grants.host
        self.all: dict[tuple[Root, bytes], Task] = {}
        self.used: dict[
            tuple[Root, bytes], bool
        ] = {}  # Archived or deleted: whether it may have run.
        self.standing = Standing(grants.gate, "standing_permission")
        self.requesters = Standing(grants.gate, "requester_permission")
        self.offers = Offers(grants)
        grants.stop_tasks, grants.in_use = self._stop, self._grant_in_use

    def find(self, requester: Root, name: bytes) -> Task:
        self.grants.agreements.check_open((requester, name))
        require((requester, name) in self.all, "unknown_task")
        return self.all[requester, name]

    def work(self, requester: Root, name: bytes) -> Task:
        require(requester != self.host.chain.root, "unknown_task")
        return self.find(requester, name)

    def turn_off(self, peer: Root) -> None:
        for task in sorted(self.all.values(), key=lambda task: task.consent.terms.context):
            if task.peer == peer and task.is_unfinished:
                task.call_off()
        self.grants.turn_off(peer)
        self._forbid(peer)
        self.go_on()

    def _forbid(self, peer: Root) -> None:
        self.standing.revoke(peer)
        self.requesters.revoke(peer)

    def request(self, worker: Root, grant: str, terms: TaskTerms, value: Value) -> None:
        read_grant(trimmed(grant))
        named, terms = any(terms.id), self._filled(terms)
        host, task = self.host, self.all.get((self.host.chain.root, terms.id))
        require(not task or task.peer == worker, "id_reused")
        if task and (task.terms, task.input) == (terms, value):
            contract = task.text
        else:
            if task:
                require(task.terms.revision != terms.revision, "id_reused")
                require(task.state in OPEN, "task_settled")
                require(task.terms.revision < terms.revision, "stale_revision")
            contract = sign_contract(host.now, host.chain, host.key, worker, terms, value)
        require("task/1" in self.grants.agreements.live(worker).profiles, "no_common_profile")
        if not task or task.text != contract:
            is_new, task = not task, self._keep(contract, value)
            task.in_doubt |= is_new and named and host.has_lost_records
        task.order(REQUEST, text(contract) + blob(canonical(value)) + text(grant))
        if not task.is_asked:
            task.consent.void()

    def delegate(self, worker: Root, capability: str, value: Value, options: TaskOptions) -> bytes:
        host, name, deadline = self.host, options.id or bytes(16), options.deadline or 0
        needs = [capability], options.resources, options.upstreams, options.budget
        terms = self._filled(TaskTerms(name, 1, *needs, options.isolation, deadline))
        if task := self.all.get((host.chain.root, terms.id)):
            require((task.peer, task.terms, task.input) == (worker, terms, value), "id_reused")
            return terms.id
        contract = sign_contract(host.now, host.chain, host.key, worker, terms, value)
        bond = self.grants.agreements.live(worker)
        require("task/1" in bond.profiles, "no_common_profile")
        bond.stream.check_room(b"")
        require(bond.permissions.tasks, "not_permitted")
        task = Delegated(self.grants, self.requesters, contract, value)
        self.all[host.chain.root, terms.id] = task
        if any(name) and host.has_lost_records:
            task.in_doubt = True
            task.order_again(READ_BACK)
        host.report("task_changed")
        return terms.id

    def complete(self, task: Task, completion: Value) -> None:
        task.complete(completion, ISOLATION[min(self.offers.levels(task.terms), default=0)])

    def go_on(self) -> None:
        """delegating.md: takes each step that has become possible."""
        self.offers.judge()
        self.host.adrift |= sum(task.state in OPEN for task in self._delegated()) > 1
        for delegated in self._delegated():
            delegated.go_on()

    def refused(self, bond: Bond, content: bytes) -> None:
        self.grants.not_taken(content)
        for task in self._delegated():
            if task.peer == bond.contact.pin.root and content[1] in (4, 7):
                task.not_taken(content)

    def receive(self, bond: Bond, reader: Reader) -> None:
        self._receive(bond, reader)
        self.go_on()

    def _receive(self, bond: Bond, reader: Reader) -> None:
        require("task/1" in bond.profiles, "no_common_profile")
        kind, sender = reader.u8(), bond.contact.pin.root
        require(kind <= 9, "malformed")
        if kind < 4:
            return self.grants.receive(bond, kind, reader)
        name = reader.take(16)
        if kind == 7:
            return self.offers.receive(bond, name, reader)
        if kind == 8:
            return self._answered(sender, name, reader)
        if kind == 9:
            value = reader.text().encode()
            reader.end()
            require(len(value) <= 262144, "too_large")
            read_wire(value)
            return self._asked_of(sender, name).take_value(value)
        if kind == 4:
            return self._ordered(bond, name, reader.take(8), reader)
        if kind == 5:
            reported = Reported.read(reader)
            return self._asked_of(sender, name).reported(reported)
        at, amounts = reader.u64(), {name: reader.option(Reader.u64) for name in AMOUNTS}
        reader.end()
        task = self._asked_of(sender, name)
        require(task.may_be_working, "task_not_running")
        task.note_usage(Report(at, {name: n for name, n in amounts.items() if n is not None}))

    def expiries(self) -> Iterator[Expiry]:
        yield from self.standing.expiries()
        yield from self.requesters.expiries()
        yield from self.offers.expiries()
        for task in self.all.values():
            yield from task.expiries()

    def end_bond(self, peer: Root) -> None:
        self._forbid(peer)
        self.offers.end_bond(peer)
        for _, task in sorted(self.all.items()):
            if task.peer == peer:
                task.stop("bond_ended")
                if task.state in OPEN:
                    task.enter(State.cancelled, "bond_ended")
                elif not task.working and task.may_be_working:
                    task.enter(State.unknown, "bond_ended")

    def say_again(self, peer: Root) -> None:
        """catching-up.md, "Grants and tasks"."""
        self.grants.say_again(peer)
        for task in sorted(self.all.values(), key=lambda task: task.consent.terms.context):
            if task.peer != peer or not task.is_unfinished:
                continue
            if not task.working and task.state not in (State.awaiting_grant, State.refused):
                task.order_again(READ_BACK)
            elif task.state == State.unknown:
                task.answer(task.fault)

    def cut_timers(self) -> None:
        for task in sorted(self.all.values(), key=lambda task: task.consent.terms.context):
            task.cut_timers()

    def is_relied_on(self, peer: Root) -> bool:
        """bond.md: whether even a block must tell the peer."""
        live = any(
            g.tally and g.peer == peer and g.state == "live" for g in self.grants.all.values()
        )
        tasks = [task for task in self.all.values() if task.peer == peer]
        return live or any(task.state in WORKING and not task.is_final for task in tasks)

    def restored(self) -> None:
        self.standing.all.clear()
        self.requesters.all.clear()
        unfinished = [task for task in self.all.values() if task.is_unfinished]
        self.host.tied |= len(unfinished) > 1
        for task in sorted(unfinished, key=lambda task: task.consent.terms.context):
            task.was_restored = True
            if task.working or isinstance(task, Delegated):
                task.consent.is_moot = True
                self.grants.gate.withdraw(task.consent.item)
            else:
                task.order_again(READ_BACK)
            task.in_doubt = task.is_abandoned = task.allowed_alone = False
            task.enter(State.unknown)
            if isinstance(task, Delegated):
                task.restored()

    def _delegated(self) -> list[Delegated]:
        return [task for _, task in sorted(self.all.items()) if isinstance(task, Delegated)]

    def _filled(self, terms: TaskTerms) -> TaskTerms:
        name = terms.id if any(terms.id) else self.host.random.draw("document", 16)
        require((self.host.chain.root, name) not in self.used, "id_reused")
        known = self.all.get((self.host.chain.root, name))
        deadline = terms.deadline or (known.terms.deadline if known else self.host.now + DAY)
        return replace(terms, id=name, deadline=deadline)

    def _answered(self, sender: Root, name: bytes, reader: Reader) -> None:
        verdict = reader.take(1)
        require(verdict <= REFUSED, "malformed")
        fault = read_fault(reader.take(2)) if verdict == REFUSED else ""
        reader.end()
        if isinstance(task := self._asked_of(sender, name), Delegated):
            task.answered(verdict, fault)

    def _asked_of(self, worker: Root, name: bytes) -> Task:
        task = self.find(self.host.chain.root, name)
        require(task.peer == worker, "unknown_task")
        return task

    def _grant_in_use(self, link: bytes) -> Grant | None:
        running = (task for task in self.all.values() if task.state == State.running)
        return next((task.grant for task in running if link in task.links), None)

    def _stop(self, grant: Grant, link: bytes | None, fault: str) -> None:
        for _, task in sorted(self.all.items()):
            if task.grant is grant and link in (None, *task.links):
                task.stop(fault)

    def _keep(self, contract: str, value: Value) -> Task:
        fresh = Task(self.grants, self.requesters, contract, value)
        task = self.all.setdefault((fresh.requester, fresh.terms.id), fresh)
        task.revise(contract, value)
        task.log(contract)
        return task

    def _ordered(self, bond: Bond, name: bytes, turn: bytes, reader: Reader) -> None:
        kind, task = reader.u8(), self.all.get((bond.contact.pin.root, name))
        require(kind <= ENDED, "malformed")
        contract = reader.text() if kind == REQUEST else ""
        value = read_wire(reader.blob()) if kind == REQUEST else reader.take(32 * (kind == CONFIRM))
        grant = reader.text() if kind <= CONFIRM else ""
        state, receipt = (reader.u8(), reader.option(Reader.text)) if kind == ENDED else (0, None)
        reader.end()
        require(state <= State.awaiting_grant, "malformed")
        self.grants.agreements.check_open((bond.contact.pin.root, name))
        if kind == CANCEL:
            self.offers.waiting.pop((bond.contact.pin.root, name), None)
        if task and kind != REQUEST:
            task.turn = turn
        if kind == REQUEST:
            try:
                self._requested(bond, name, turn, contract, value, grant)
            except Refused as refusal:
                ran = refusal.code == "id_reused" and self.used[bond.contact.pin.root, name]
                bond.queue(
                    report(name, turn, State.unknown if ran else State.refused, refusal.code)
                )
        elif not task:
            ran = self.used.get((bond.contact.pin.root, name), False)
            bond.queue(report(name, turn, State.unknown, "id_reused" if ran else "unknown_task"))
        elif kind == CONFIRM and task.state in OPEN and task.state != State.refused:
            try:
                self._start(bond, task, value, grant)
            except Refused as refusal:
                task.enter(task.state, refusal.code)
        elif kind == CANCEL:
            task.cancel()
        elif kind == ENDED:
            task.ended_there(state, receipt)
        else:
            task.answer(task.fault)

    def _requested(
        self, bond: Bond, name: bytes, turn: bytes, signed: str, value: Value, grant: str
    ) -> None:
        sender, contract = bond.contact.pin.root, open_contract(signed)
        parties = contract.requester.root, contract.worker, contract.terms.id
        require(parties == (sender, self.host.chain.root, name), "wrong_party")
        require(signed == trimmed(signed), "malformed")
        task = self.all.get((sender, name))
        if not task or task.state in OPEN:
            contract.requester.pin.check_dates(self.host.now)
        if task:
            if task.text == signed or task.state not in OPEN:
                task.turn = turn
                return task.answer(task.fault)
            require(task.terms.revision < contract.terms.revision, "stale_revision")
        require(digest(value) == contract.input, "wrong_contract")
        check_work(self.host.now, contract.terms, value, slack=DAY)
        self._authorised(bond, contract.terms, grant)
        require((sender, name) not in self.used, "id_reused")
        senders = [other for other in self.all.values() if other.requester == sender]
        room = sum(other.state in OPEN for other in senders) < 64
        require(task or room, "table_full")
        task = self._keep(signed, value)
        task.turn = turn
        if self._stands(task):
            task.enter(State.ready)
            return task.consent.void()
        task.ask()
        task.enter(State.awaiting_consent)

    def _start(self, bond: Bond, task: Task, contract: bytes, grant: str) -> None:
        require(contract == task.contract.hash, "stale_revision")
        links = self._authorised(bond, task.terms, grant)
        agreed = task.is_asked and task.consent.state == "agreed"
        require(agreed or self._stands(task), "consent_required")
        task.grant, task.links = self.issuer.issued(links), [link.name for link in links]
        task.charged = self.issuer.use(links)
        task.charge(task.terms.budget)
        task.started_at = self.host.now
        task.enter(State.running)
        work = {"requester": task.requester, "terms": task.terms}
        self.host.report("task_started", work=work | {"input": canonical(task.input).decode()})

    def _authorised(self, bond: Bond, terms: TaskTerms, grant: str) -> list[GrantLink]:
        require(bond.permissions.tasks, "not_permitted")
        if re.fullmatch("[0-9a-f]{32}", grant):
            grant = self.grants.text_for(bond.contact.pin.root, bytes.fromhex(grant))
        links = self.issuer.verify(grant)
        scope = links[-1].scope
        require(links[-1].claims["cnf"] == bond.contact.pin.leaf_key, "wrong_holder")
        require(
            within(terms, Scope(scope.capabilities, scope.resources, scope.budget)), "not_granted"
        )
        self.offers.check(terms)
        self.issuer.check_room(links, terms.budget)
        return links

    def _stands(self, task: Task) -> bool:
        return self.standing.covers(task.requester, task.terms) and not task.is_withdrawn
