"""guards.md: paths, URLs, credential handles and run permits. Nothing is dialled or run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.codec import MINUTE
from vectors.protocol.permits import SHELLS, Command, Sandbox, Variable

from .people import secret
from .script import START, Args, File, Rows, Script
from .tasks import TERMS, UPSTREAM

PATHS = [
    *("a", "out/Report (v2), a+b=c@d_e-f.txt", "日本/é", "console/comb.py", "a" * 255),
    *(".github/workflows/ci.yml", ".gitignore", "app/[id]/$slug.tsx", "Bob's #1 & 100%!.txt"),
    *("{a}^b", "a/~b", "notes.txt~", "longname~1.txt", "a/-/b", "a%2Fb", "a \u2014 b\u2026.md"),
    *("10.15\u202fAM.png", "\uff08a\uff09", "a" + " " * 8 + "b", "\u0915\u094d\u200d\u0937"),
    *("\u0645\u06cc\u200c\u0631", "\U0001f5d2\ufe0f", "\U0001f3f3\ufe0f\u200d\U0001f308"),
]
BAD_PATHS = [
    *("", "/a", "a/", "a//b", ".", "a/../b", "a.", "a ", " a", r"a\b", "C:a", "~", "a*", "%2e"),
    *("a" + " " * 9 + "b", "a" + " \u3000\u202f" * 3 + "b", "a\u1680b", "a\u2026", "a\u2025b"),
    *("a\0", "a\n", "a\xa0b", "a\xadb", "a\u2215b", "a\uff0fb", "a\U000e0041", "é" * 128),
    *(".git/config", "a/-rf", "CON", "a/nul.txt", "aux .c", "Com1", "lpt\xb9.a"),
    *("a?", 'a"', "a<", "a>", "a|", "a;", "a`", "$(a)", "${a}", "-a/b", "a%2f..%2fb", "a%5Cb"),
    *("a\u200db", "é\u200d\u200c", "a\ufe0f", "é\ufe0f\ufe0f", "é\u200d\ufe0f", "é\ufe0e"),
    *("a/.GIT/b", ".\xdfh/a", ".zshrc", "GIT~1/config", "PROGRA~1.txt"),
]
URLS = {
    "HTTPS://API.Example.com:443": "https://api.example.com/",
    "https://a.example:8443?q=%2f/../": "https://a.example:8443/?q=%2f/../",
    "https://[2606:4700:0::1]/a//b/..c;.": "https://[2606:4700::1]/a//b/..c;.",
    "https://a.example/é b?ü=a b": "https://a.example/%C3%A9%20b?%C3%BC=a%20b",
    "https://a.example/a#/../b?c": "https://a.example/a",
    "https://a.example?a#b": "https://a.example/?a",
    **{url: url for url in ("https://a.example/a%2fb", "https://a.example/a%2Eb%252520c%")},
}
BAD_URLS = [
    r"a.example/",
    r"http://a.example/",
    r"file:///etc",
    r"https://é.example/",
    r"https://a.example#a",
    r"https://a.example/a ",
    r"https://a.example/#\a",
    r"https://a.example/.. /a",
    r"https://a.example/..#a",
    r"https://a.example\@b.example/",
    r"https://a.example@b.example/",
    r"https://0x7f.1/",
    r"https://2130706433/",
    r"https://010.0.0.1/",
    r"https://[::ffff:10.0.0.1]/",
    r"https://a.example./",
    r"https://a.example/%00",
    r"https://a.example/%252e",
    r"https://a.example/%2E",
    r"https://a.example/a%2f..%2fb",
    r"https://a.example/%25252541",
    r"https://a.example/%20..%09%3Fa",
    r"https://a.example/%5C",
    r"https://a.example/./",
    r"https://a.example/a/..",
    r"https://a.example/..;a/b",
]


def files() -> Iterator[File[Script]]:
    file = File("guards", "Artifact paths, outbound URLs and resolved addresses.", Script())
    for path in PATHS:
        file.case(f"path {path[:40]!a}").call("check_artifact_path", path=path)
    for path in BAD_PATHS:
        file.case(f"path {path[:20]!a}").refuse("unsafe_path", "check_artifact_path", path=path)
    for url, normal in URLS.items():
        assert file.case(url).call("check_outbound_url", url=url).url == normal
    for url in BAD_URLS:
        file.case(url).refuse("unsafe_url", "check_outbound_url", url=url)
    for control in "\t\x7f\x85":
        s = file.case(f"a URL with {control!a}")
        s.refuse("unsafe_url", "check_outbound_url", url=f"https://a.example/a{control}b")
    s, longest = file.case("a URL's limit holds once it is escaped"), "https://a.example/abc"
    longest += "é" * 1361 + "a" * 5
    assert len(s.call("check_outbound_url", url=longest).url) == 8192
    s.refuse("unsafe_url", "check_outbound_url", url=longest + "a")
    for url in "https://localhost/..", "https://192.168.0.1", "https://[::1]/":
        file.case(url).refuse("address_not_public", "check_outbound_url", url=url)
    public = ["8.8.8.8", "2606:4700:0::AB", "::ffff:8.8.8.8"]
    file.case("public addresses").call("check_resolved", addresses=public)
    file.case("no address").refuse("invalid_argument", "check_resolved", addresses=[])
    for code, addresses in {
        "invalid_argument": ["8.8.8", "08.8.8.8", "[2606::1]", "2606::1%eth0", "a.example"],
        "address_not_public": ["10.0.0.1", "::ffff:127.0.0.1", "fd00::1"],
    }.items():
        for address in addresses:
            s = file.case(f"resolved to {address}")
            s.refuse(code, "check_resolved", addresses=["8.8.8.8", address])
            s.detailed(position=2)
    nat64(file)
    yield file
    yield credentials()
    yield permits()


def nat64(file: File[Script]) -> None:
    s = file.case("NAT64 of a public address")
    s.call("check_resolved", addresses=["64:ff9b::808:808", "64:FF9B::8.8.8.8"])
    s.call("require_public_address", address="https://[64:ff9b::808:808]/a")
    for name, ip in {
        "of a private address": "64:ff9b::a00:1",
        "of loopback": "64:ff9b::7f00:1",
        "of a link-local address": "64:ff9b::a9fe:1",
        "at its first address": "64:ff9b::",
        "at its last address": "64:ff9b::ffff:ffff",
        "just below the prefix": "64:ff9a:ffff:ffff:ffff:ffff:808:808",
        "just above the prefix": "64:ff9b::1:808:808",
        "for local use, with a public end": "64:ff9b:1::808:808",
        "for local use, with a public middle": "64:ff9b:1:808:8:800::",
    }.items():
        s = file.case(f"NAT64 {name}")
        s.refuse("address_not_public", "check_resolved", addresses=[ip])
        s.refuse("address_not_public", "require_public_address", address=f"https://[{ip}]/a")


def credentials() -> File[Script]:
    setup = Script()
    issue: Args = {"seed": secret("handle"), "upstream": UPSTREAM, "lifetime": MINUTE}
    setup.make("table", "credential_table.new", terms=TERMS)
    check = {"handle": setup.call("credential_table.issue", "table", **issue), "url": UPSTREAM}
    file = File("credential-handles", "Which requests get an upstream's secret.", setup)
    s = file.case("under the upstream")
    for url in UPSTREAM, "https://API.example.com:443/v1/a?b":
        s.call("credential_table.check", "table", **check | {"url": url})
    rows: Rows = [
        ("past the deadline", "task_expired", {"now": TERMS.deadline}),
        ("another upstream", "not_granted", {"upstream": UPSTREAM + "/"}),
        ("no lifetime", "invalid_argument", {"lifetime": 0}),
        ("over 15 minutes", "invalid_argument", {"lifetime": 15 * MINUTE + 1}),
    ]
    for name, code, changes in rows:
        file.case(f"issuing: {name}").refuse(
            code, "credential_table.issue", "table", **issue | changes
        )
    for name, code, changes in [
        ("another handle", "unknown_handle", {"handle": "hfh_" + "00" * 32}),
        ("a path that climbs out", "unsafe_url", {"url": UPSTREAM + "/../admin"}),
        ("a longer segment", "wrong_upstream", {"url": UPSTREAM + "0"}),
        ("another port", "wrong_upstream", {"url": "https://api.example.com:8443/v1"}),
        ("the upstream in a query", "wrong_upstream", {"url": "https://a.example/?" + UPSTREAM}),
    ]:
        file.case(name).refuse(code, "credential_table.check", "table", **check | changes)
    s = file.case("a clock that steps back")
    for now in START + MINUTE, START:
        s.refuse("handle_expired", "credential_table.check", "table", now=now, **check)
    s = file.case("after the task")
    s.call("credential_table.end", "table")
    s.refuse("task_not_running", "credential_table.check", "table", **check)
    s.refuse("task_not_running", "credential_table.issue", "table", **issue)
    return file


def permits() -> File[Script]:
    file = File("run-permits", "What may run, and how.", Script())
    sandbox = Sandbox("sandbox", ["/usr/bin/make"], ["LANG", "TZ"])
    offered = [Variable("TZ", "UTC"), Variable("TOKEN", "a"), Variable("LANG", "C")]
    command = Command(["/usr/bin/make", "--", "$(id); a"], "src/app", offered)
    good = {"terms": TERMS, "sandbox": sandbox, "command": command}

    def terms(**changes: Any) -> Args:
        return {"terms": replace(TERMS, **changes)}

    def running(**changes: Any) -> Args:
        return {"command": replace(command, **changes)}

    def listed(program: str) -> Args:
        return running(arguments=[program]) | {"sandbox": replace(sandbox, programs=[program])}

    for name, limit, changes in [
        ("the sandbox's time", MINUTE, {}),
        ("the budget's time", 900, terms(budget={"duration_ms": 900})),
        ("the time to the deadline", 1, terms(deadline=START + 1)),
    ]:
        assert file.case(name).call("run_permit", **good | changes)["time_limit"] == limit
    arguments = ["/usr/bin/make", "--", "$(id)", "; id", "../../a", "__proto__", "", "a b\n"]
    variables = [Variable("__proto__", "$(id)"), Variable("constructor", "../a; id")]
    hostile = running(arguments=arguments, environment=variables)
    for name, names, passed in ("on", ["__proto__", "constructor"], variables), ("not on", [], []):
        s = file.case(f"hostile text stays data, with its names {name} the list")
        permit = s.call(
            "run_permit", **good | hostile | {"sandbox": replace(sandbox, variables=names)}
        )
        assert (permit["arguments"], permit["environment"]) == (arguments, passed)
    unconfined = {"sandbox": replace(sandbox, isolation="unconfined")}
    for name, code, changes in [
        ("no capability", "not_granted", terms(capabilities=["read"], deadline=START)),
        ("at the deadline", "task_expired", terms(deadline=START)),
        ("no sandbox", "no_sandbox", terms(isolation="unconfined") | unconfined),
        ("too weak a sandbox", "isolation_downgrade", terms(isolation="vm")),
        ("no arguments", "invalid_argument", running(arguments=[])),
        ("a zero byte", "invalid_argument", running(arguments=["/usr/bin/make", "a\0b"])),
        ("a program not listed", "program_not_allowed", running(arguments=["/usr/bin//make"])),
        ("a relative program", "program_not_allowed", listed("make")),
        *(
            (f"the shell {shell}", "program_not_allowed", listed(f"/bin/{shell}"))
            for shell in SHELLS
        ),
        ("a directory that climbs out", "unsafe_path", running(directory="src/..")),
        ("another directory", "not_granted", running(directory="src2")),
        ("a variable offered twice", "invalid_argument", running(environment=offered * 2)),
    ]:
        file.case(name).refuse(code, "run_permit", **good | changes)
    return file
