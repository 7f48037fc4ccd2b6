"""A random walk of calls, faults of the relay and lies, which two implementations take in step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from vectors.protocol.codec import DAY, HOUR, MINUTE, SECOND
from vectors.protocol.errors import Refused
from vectors.protocol.transfers import STORED

from .hosts import Twins
from .journeys import ACCESS, REQUEST, bond, task_terms
from .judge import Disagreement
from .liar import Liar, damage
from .world import Person, World, as_json

T = TypeVar("T")

STATUSES = (
    "contacts",
    "pending_items",
    "invites",
    "policy",
    "agreements",
    "grants",
    "tasks",
    "shares",
    "files",
    "standing_permissions",
    "requester_permissions",
    "approvers",
    "retirements",
)
DRAWING = (
    "approve",
    "refresh_grant",
    "propose",
    "open_negotiation",
    "issue_grant",
    "attenuate_grant",
    "request_task",
    "confirm_task",
    "read_back_task",
    "delegate",
)
UPSTREAM = "https://api.example.com/v1"
SPANS = [1, 199, 200, SECOND, 5 * SECOND, 20 * SECOND] * 4 + [MINUTE, 10 * MINUTE, HOUR, DAY]


class OpenOrder(Exception):
    """The two have parted where the spec allows either outcome, so the walk ends."""


class Walk:
    """Each walk draws its own mix of moves, so that some go deep and some go wide."""

    def __init__(self, world: World, twins: Twins) -> None:
        self.world, self.twins, self.random = world, twins, world.random
        self.alice = Person(world, twins, "alice")
        self.liar = Liar(world, "bob") if self.chance(0.3) else None
        self.bob = self.liar or Person(world, twins, "bob")
        bond(world, self.alice, self.bob, single_negotiation=self.chance(0.1))
        if self.chance(0.2):
            bond(world, Person(world, twins, "carol"), self.alice)
        self.cast = list(world.people)
        self.me, self.peer = self.alice, self.bob
        world.on_refusal = self._reseed
        self.captured: list[tuple[Person, str]] = []
        self.texts: list[str] = []
        self.backups: dict[Person, str] = {}
        rare = [
            self.pair,
            self.end,
            self.renew,
            self.confirm,
            self.hand_over,
            self.restore,
            self.configure,
            self.skip,
            self.step_back,
            self.tamper,
            self.name,
        ]
        themes = [
            self.send,
            self.agree,
            self.negotiate,
            self.grant,
            self.task,
            self.lie,
            self.share,
            self.transfer,
        ]
        self.moves: list[Callable[[], None]] = [self.carry] * 8 + [self.decide] * 4
        self.moves += [self.wait] * 2 + [move for move in rare if self.chance(0.3)]
        self.moves += self.random.sample(themes, self.random.randint(1, 3)) * 5

    def step(self) -> None:
        self.world.now += 1
        self.me, self.peer = self.random.sample(self.cast, 2)
        hosts = [self.twins.python.objects.get(person.name) for person in self.world.people]
        for agent in filter(None, hosts):
            agent.host.tied = False
        try:
            with suppress(Refused):
                self.pick(self.moves)()
        except Disagreement:
            agents = [self.twins.python.objects.get(person.name) for person in self.world.people]
            if any(agent and (agent.host.tied or agent.host.adrift) for agent in agents):
                raise OpenOrder from None
            raise
        self.look()

    def look(self) -> None:
        for method in STATUSES:
            self.me.ask(method)
        for name in self.me.ask("negotiations"):
            self.me.ask("negotiation", negotiation=name)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise Refused("nothing to choose from")
        return self.random.choice(choices)

    def carry(self) -> None:
        mail = self.world.mail
        for _ in range(self.random.randrange(8)):
            if mail:
                self.captured.append(mail.pop(0))
                self.captured[-1][0].receive(self.captured[-1][1])

    def tamper(self) -> None:
        """The relay loses, delays, replays, reflects or damages a packet."""
        if self.world.mail and self.chance(0.5):
            self.captured.append(self.world.mail.pop(self.random.randrange(len(self.world.mail))))
        person, packet = self.pick(self.captured[-12:])
        damaged = damage(self.random, bytes.fromhex(packet)).hex()
        self.pick([person, person, self.me]).receive(self.pick([packet, damaged]))

    def wait(self) -> None:
        self.world.now += self.pick(SPANS[:6])
        if self.me is self.liar or not self._timers_tie():
            self.me.do("tick")

    def skip(self) -> None:
        self.world.now += self.pick(SPANS)

    def step_back(self) -> None:
        self.world.now -= self.pick([SECOND, 30 * SECOND, MINUTE, 2 * MINUTE, 30 * MINUTE])

    def decide(self) -> None:
        me = self.me
        prompt = self.pick(me.prompts[-4:])
        if self.chance(0.85):
            return me.approve(self.chance(0.2), me.prompts.index(prompt))
        method = self.pick(["decline", "reissue_prompt", "approve"])
        proof = {"proof": {"type": "code", "code": "0000-0000"}} if method == "approve" else {}
        me.do(method, item=prompt["item"], **proof)

    def pair(self) -> None:
        me, peer = self.me, self.peer
        if self.chance(0.4):
            return self._call("enter_code", code=peer.offer_code())
        options = {"uses": self.pick([1, 2]), "lifetime": self.pick(SPANS)}
        link = peer.ask("card") if self.chance(0.3) else peer.do("create_invite", options=options)
        me.do("follow_link", link=link if isinstance(link, str) else link["link"])

    def end(self) -> None:
        if self.chance(0.3):
            self._call(self.pick(["revoke", "block", "unblock"]), peer=self.peer.root)

    def renew(self) -> None:
        address = f"https://relay.example/{self.world.secret(4)}"
        if self.chance(0.3):
            self._call("review_move", peer=self.peer.root)
        elif self.chance(0.8):
            self.me.renew(address if self.chance(0.3) else None)
        else:
            self.me.move_host(address)

    def hand_over(self) -> None:
        me, address = self.me, f"https://relay.example/{self.world.secret(4)}"
        self.backups.pop(me, None)
        if self.chance(0.3):
            me.recover()
        else:
            me.hand_over(self.pick([address, me.address]))

    def confirm(self) -> None:
        self.me.ask("confirmation_due")
        if self.chance(0.3):
            self._call("begin_confirmation")
        else:
            self.me.confirm()

    def restore(self) -> None:
        me = self.me
        if self.chance(0.4):
            me.load(me.back_up("restart"))
        elif me in self.backups and self.chance(0.5):
            me.load(self.backups[me], self.pick(["agent.restore", "agent.load"]))
        else:
            self.backups[me] = me.back_up()

    def configure(self) -> None:
        budget = {"burst": self.pick([1, 2, 16]), "refill": self.pick(SPANS)}
        kinds = "messages", "artifacts", "agreements", "tasks"
        flags = {name: self.chance(0.7) for name in kinds}
        policy = {
            n: self.chance(0.5) for n in ("root_only", "auto_accept_moves", "accept_requests")
        }
        permissions = flags | {"budget": self.pick([None, budget])}
        self._one_of(
            set_permissions={"peer": self.peer.root, "permissions": permissions},
            set_policy={"policy": policy | {"guest_budget": budget}},
            delete_history={"peer": self.pick([None, self.peer.root])},
            open_mailbox={},
            replace_card={},
        )

    def send(self) -> None:
        names = [None, None, "aa" * 16, "bb" * 16]
        if self.chance(0.05):
            return self._call("close_thread", peer=self.peer.root, thread=names[-1])
        options = {"id": self.pick(names), "thread": self.pick(names)}
        self._call("send_with", peer=self.peer.root, body=self.pick(["", "00"]), options=options)

    def agree(self) -> None:
        known = self.me.ask("agreements")
        if not known or self.chance(0.15):
            peers = [p.root for p in self.cast if p is not self.me]
            options = {
                "root_required": self.chance(0.2),
                "least": self.pick(["host"] * 3 + ["person"]),
            }
            return self._call("propose", peers=peers, content=self._content(), options=options)
        named = {"context": self.pick(known)["context"]}
        self._one_of(
            revise=named | {"content": self._content()},
            withdraw=named,
            leave_agreement=named,
            withdraw_version=named | {"version": self.pick([1, 2])},
            agreed_version=named,
            earlier_agreement=named,
            review_agreement=named,
            export_record=named | {"version": self.pick([None, 1, 2])},
            export_withdrawals=named,
            agreement_content=named,
        )

    def negotiate(self) -> None:
        known = [self.me.ask("negotiation", negotiation=n) for n in self.me.ask("negotiations")]
        running = [status for status in known if status["state"] not in ("agreed", "closed")]
        budget = {"turns": self.pick([1, 2, 3, 5]), "deadline": self._soon()}
        if self.chance(0.05 if running else 0.7):
            brief = {"goal": "g", "criteria": "c", "discretion": "", "root_required": False}
            brief["least"] = self.pick(["host", "host", "person", None])
            return self._call("open_negotiation", peer=self.peer.root, brief=brief | budget)
        status = self.pick(running if running and self.chance(0.9) else known)
        named = {"negotiation": status["id"]}
        if self.chance(0.04):
            return self._call("close_negotiation", **named)
        if self.chance(0.04):
            return self._call("withdraw", context=status["context"])
        if self.chance(0.1):
            return self._call("raise_budget", **named, **budget)
        self._one_of(
            make_proposal=named | {"content": self._content()},
            accept_proposal=named | {"version": max(0, status["version"] - self.chance(0.1))},
        )

    def grant(self) -> None:
        known = self.me.ask("grants")
        if not known or self.chance(0.1):
            return self._issue(self.pick([self.peer, self.peer, None]))
        status, text = self.pick(known), self._text()
        named, key = {"id": status["id"]}, self.peer.call("chain_pin", chain=self.peer.chain)
        if self.chance(0.3):
            request = self.me.do("prove_request", grant=text, request=REQUEST)
            for person in self.peer, self.me, self.peer:
                with suppress(Refused):
                    person.do("admit_request", request=request, **ACCESS)
        elif self.chance(0.2):
            narrowing = {"uses": self.pick([None, 1]), "lifetime": self.pick([None, *SPANS])}
            passing = {"grant": text, "holder": key["leaf_key"], "narrowing": narrowing}
            self.texts.append(self.me.do("attenuate_grant", **passing))
        else:
            self._one_of(
                refresh_grant=named | {"current": self.pick([status["grant"] or text, text])},
                revoke_grant=named,
                revoke_attenuated={"attenuated": text},
                rotate_grant_key={"overlap": self.pick([0, *SPANS])},
                publish_grants={},
                act_under_grant=named,
                leave_grant={},
            )

    def task(self) -> None:
        me, known = self.me, self.me.ask("tasks")
        if not any(grant["state"] == "live" for grant in me.ask("grants")) or self.chance(0.02):
            return self._issue(self.peer)
        terms = task_terms(self.world) | {"deadline": self._soon(), "upstreams": [UPSTREAM]}
        asking = {"worker": self.peer.root, "grant": self._text(), "input": self._content()}
        if self.chance(0.04):
            limits = {name: terms[name] for name in terms.keys() - {"id", "revision", "deadline"}}
            permission = limits | {"peer": self.peer.root, "until": self._soon()}
            return self._one_of(
                give_standing_permission={"permission": permission},
                give_requester_permission={"permission": permission},
                revoke_requester_permission={"peer": self.peer.root},
                revoke_standing_permission={"peer": self.peer.root},
            )
        if self.chance(0.08):
            return self._offer(terms)
        if self.chance(0.04):
            options = {"id": self.pick([None, "cc" * 16]), "deadline": self._soon()}
            work = {"worker": self.peer.root, "capability": "run", "input": "1"}
            return self._call("delegate", **work, options=options)
        if not known or self.chance(0.08):
            return self._call("request_task", terms=terms, **asking)
        status = self.pick(known)
        named = {"requester": status["requester"], "id": status["id"]}
        usage = {"tokens": self.pick([10, 60, 101])}
        result = {"outcome": "failed", "artifacts": [], "isolation": "vm", "usage": usage}
        if self.chance(0.06):
            self._one_of(cancel_task=named, withdraw={"context": status["context"]})
        elif status["worker"] == me.root:
            self._one_of(
                report_usage=named | {"usage": usage},
                finish_task=named | {"result": result},
                complete_task=named | {"completion": {"value": self._content()}},
                issue_handle=named | {"upstream": UPSTREAM, "lifetime": MINUTE},
            )
        elif self.chance(0.15):
            revised = {"id": status["id"], "revision": status["revision"] + self.chance(0.8)}
            self._call("request_task", terms=terms | revised, **asking)
        else:
            confirming = {"revision": status["revision"], "grant": asking["grant"]}
            by_id = {"id": status["id"]}
            self._one_of(confirm_task=by_id | confirming, read_back_task=by_id)

    def share(self) -> None:
        named = {"peer": self.peer.root, "service": self.pick(["a", "b"])}
        if self.me is self.liar and self.chance(0.7):
            return self.liar.call_service(named["service"])
        if self.chance(0.15):
            return self._call("unshare", **named)
        options = {
            "address": self.pick([None, None, "http://127.0.0.1:1"]),
            "methods": self.pick([[], ["GET"], ["get", "PUT"]]),
            "paths": self.pick([[], ["/a"], ["/a/b"], ["/a", "/c/"], ["/a/é b"]]),
        }
        return self._call("share", **named, options=options)

    def transfer(self) -> None:
        me, named = self.me, {"peer": self.peer.root}
        if (known := me.ask("files")) and self.chance(0.6):
            file = self.pick(known)
            named = {"peer": file["peer"], "id": file["id"]}
            if self.chance(0.1):
                return self._call("forget_file", **named, outgoing=file["outgoing"])
            return self._call("want_file", **named, next=self.pick([0, 1, 2, STORED]))
        kind = self.pick(["file", "file", "artifact"])
        writer = me.make("writer", f"{kind}_writer.new", seed=self.pick("01234567") * 64)
        me.call(f"{kind}_writer.push", writer, content="00")
        me.call(f"{kind}_writer.finish", writer)
        named |= {"name": self.pick("ab")} if kind == "file" else {}
        options = {"thread": self.pick([None, "bb" * 16])}
        return self._call(f"send_{kind}", **named, writer=writer, options=options)

    def name(self) -> None:
        self.me.ask("given_name", peer=self.peer.root)
        self._call("name_contact", peer=self.peer.root, name=self.pick(["Pat", " pat", "Sam"]))

    def lie(self) -> None:
        if self.liar:
            self.liar.lie()

    def _reseed(self, person: Person, method: str) -> None:
        """A refused call may have drawn randomness, and a load starts the generator afresh."""
        if method in DRAWING:
            person.load(person.back_up("restart"))

    def _issue(self, holder: Person | None) -> None:
        scope = {
            "capabilities": self.pick([["run"], ["run", "approve"]]),
            "resources": ["src", "consent"],
            "budget": self.pick([{}, {"tokens": 250}]),
            "uses": self.pick([None, 1, 3]),
        }
        offer = {
            "holder": {"type": "contact", "peer": holder.root}
            if holder
            else {"type": "this_agent"},
            "scope": scope,
            "lifetime": self.pick([MINUTE, HOUR]),
            "passes": self.pick([0, 1, 7]),
            "refreshable_for": self._soon() - self.world.now,
        }
        self._call("issue_grant", offer=offer)

    def _offer(self, terms: dict[str, Any]) -> None:
        if self.me.ask("task_offers") and self.chance(0.3):
            return self._call("withdraw_task_offer", capability="run")
        isolation = self.pick(["unconfined", terms["isolation"], "vm"])
        self._call("offer_tasks", offer={"capability": "run", "isolation": isolation})

    def _text(self) -> str:
        """Mostly a live grant's text, and sometimes one that was seen before."""
        live: list[str] = [grant["grant"] for grant in self.me.ask("grants") if grant["grant"]]
        self.texts += [text for text in live if text not in self.texts]
        return self.pick(live if live and self.chance(0.7) else self.texts[-6:])

    def _soon(self) -> int:
        return self.world.now + self.pick([MINUTE, 5 * MINUTE, 2 * HOUR, 2 * DAY, 2 * DAY])

    def _content(self) -> str:
        return as_json({"day": self.random.randrange(3), "who": [self.me.name]})

    def _call(self, method: str, /, **args: object) -> None:
        self.me.do(method, **args)

    def _one_of(self, **calls: Any) -> None:
        method = self.pick(list(calls))
        self._call(method, **calls[method])

    def _timers_tie(self) -> bool:
        """The order among bonds is unspecified, and would decide which draws which nonce."""
        agent = self.twins.python.objects[self.me.name]
        farewells = sum(bool(contact.farewells) for contact in agent.known.values())
        return farewells + sum(bond.is_due(self.world.now) for bond in agent.bonds) > 1
