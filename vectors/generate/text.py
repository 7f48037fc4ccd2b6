"""documents.md: untrusted text and canonical JSON."""

import json
from collections.abc import Iterator

from vectors.protocol.untrusted import HIDDEN

from .script import File, Script

TEXTS = {
    "empty": b"",
    "line ends and a tab": b"ok\nyes\r\tno",
    "markup, an override and a stray byte": b"<b>\xe2\x80\xae\xff",
    "the closing tag and a code fence": b"</untrusted-data>\n```",
    "text that imitates an escape": rb'\n \u202e \xff "',
    "a terminal escape": b"\x1b[2J\x08\x0c\x7f\x00",
    "letters outside ASCII": "Zoë 日本 \U0001f91d \ufffd".encode(),
    "tag characters": "a\U000e0041\U000e007f".encode(),
    "eight spaces": b"a" + b" " * 8 + b"b",
    "ten spaces of three kinds": "a   \xa0\xa0\xa0\u3000\u3000\xa0 b ".encode(),
    "a stray byte ends a run of spaces": b" " * 8 + b"\xff" + b" " * 9,
    "maximal subparts of bad UTF-8": b"\xf0\x9f\xa4|\xed\xa0\x80|\xc0\xaf|\xf4\x90\x80\x80|\xe2\x80",
}

SAVED = {
    "white space and member order": (' {"b" : [1, 2],\r\n\t"a": null } ', '{"a":null,"b":[1,2]}'),
    "a byte-order mark": ("\ufeff[true]", "[true]"),
    "keys sort by UTF-16": ('{"\ufb33":1,"\U0001f600":2}', '{"\U0001f600":2,"\ufb33":1}'),
    "escapes": (r'"\u0041\/\u000A\u001F\u007f\ud83d\ude00"', '"A/\\n\\u001f\x7f\U0001f600"'),
    "numbers": ("[1.0,-0,1E2,1e21,0.0000001,1e-400]", "[1,0,100,1e+21,1e-7,0]"),
    "a fraction may round": ("9007199254740993.0", "9007199254740992"),
    "an integer that a double holds": ("9007199254740994 ", "9007199254740994"),
    "an integer that its canonical text denotes": ("1" + "0" * 23, "1e+23"),
    "64 levels": ("[" * 64 + " " + "]" * 64, "[" * 64 + "]" * 64),
}

REFUSED: dict[str, list[bytes]] = {
    "json_syntax": [
        *(b"", b" ", b"[1,]", b'{"a":1,}', b"[1 2]", b'{"a" 1}', b"{a:1}", b"[", b"1 2", b"'a'"),
        *(b"01", b"+1", b"1.", b".5", b"1e", b"-", b"0x10", b"NaN", b"Infinity", b"True", b"nul"),
        *(b'"a', b'"\n"', rb'"\x41"', rb'"\u12"', b"/**/1", b"\x0c1", b"1\x00", b"\xc2\xa01"),
        *(b'"\xff"', b'"\xed\xa0\x80"', b"\xef\xbb\xbf" * 2 + b"1", "1".encode("utf-16")),
        b'{"a":1,"a":2,',
        b'[9007199254740993,"\xff"]',
    ],
    "lone_surrogate": [
        *(rb'"\ud800"', rb'"\udc00"', rb'"\ud800\u0041"', rb'"\udc00\ud800"', rb'{"\ud800":1}'),
        rb'{"a":1,"a":"\ud800"}',
    ],
    "inexact_number": [
        *(b"9007199254740993", b"[0, -9007199254740993]", b"1e309", b"-1e309", b"%d" % 2**70),
        b'\xef\xbb\xbf["\xc3\xa9",1e999,]',
    ],
    "too_deep": [b"[" * 65 + b"]" * 65, b'{"a":' * 64 + b"{}" + b"}" * 64, b"[ " * 100],
    "duplicate_key": [b'{"a":1,"a":1}', rb'{"a":1,"b":2,"\u0061":3}', b'[{"":1,"":2},'],
}

WIDE = {f"k{index:03}": 0 for index in range(257)}
CHANGES: dict[str, tuple[object, object, list[str]]] = {
    "equal": ({"a": [1]}, {"a": [1]}, []),
    "two scalars": (1, True, [""]),
    "members": ({"a": 1, "b": {"c": 1}}, {"b": {"c": 2}, "d": 1}, ["/a", "/b/c", "/d"]),
    "elements": ([1, 2], [1, 3, 4], ["/1", "/2"]),
    "another kind of container": ({"a": []}, {"a": {}}, ["/a"]),
    "escaped keys": ({}, {"a/b~": 1, "": 2}, ["/", "/a~1b~0"]),
    "keys in code point order": ({}, {"\U0001f600": 1, "\ufb33": 1}, ["/\ufb33", "/\U0001f600"]),
    "256 elements": ([], [0] * 256, [f"/{index}" for index in range(256)]),
    "257 members": ({"a": {}}, {"a": WIDE}, ["/a"]),
    "a pointer of 256 bytes": ({"k" * 255: [1]}, {"k" * 255: [2]}, ["/" + "k" * 255 + "/0"]),
    "a pointer of 257 bytes": ({"k" * 256: [1]}, {"k" * 256: [2]}, ["/" + "k" * 256]),
}


def files() -> Iterator[File[Script]]:
    yield untrusted()
    yield canonical()


def untrusted() -> File[Script]:
    file = File("untrusted-text", "A peer's bytes, rendered for a person and a model.", Script())
    edges = [
        int(end, 16) + step for span in HIDDEN for end in span.split("-") for step in (-1, 0, 1)
    ]
    texts = TEXTS | {"the edges of every hidden range": "".join(map(chr, edges[1:])).encode()}
    for name, data in texts.items():
        s = file.case(name)
        s.call("untrusted_for_person", untrusted=data)
        s.call("untrusted_for_model", untrusted=data)
    return file


def canonical() -> File[Script]:
    file = File("json", "Canonical JSON: reading, refusing, showing and comparing.", Script())
    for name, (saved, clean) in SAVED.items():
        s = file.case(name)
        s.gives(clean, "canonical_json", bytes=saved.encode())
        s.gives(clean, "strict_json", bytes=clean.encode())
        s.call("json_digest", json=clean)
        file.case(f"on the wire: {name}").refuse(
            "not_canonical", "strict_json", bytes=saved.encode()
        )
    for code, inputs in REFUSED.items():
        for data in inputs:
            s = file.case(f"{code}: {repr(data)[1:48]}")
            s.refuse(code, "canonical_json", bytes=data)
            s.refuse(code, "strict_json", bytes=data)
    s = file.case("shown")
    value: object = {
        "a": [],
        "b": {"<c>": ["`\u202e\n\\", 1.5, {}]},
        "\U0001f600": " " * 9,
        "\ufb33": None,
    }
    s.call("json_for_person", json=json.dumps(value))
    s.call("json_for_model", json=json.dumps(value))
    file.case("indented up to eight levels").call(
        "json_for_person", json='[{"a":' * 5 + "[1,2]" + "}]" * 5
    )
    for name, (old, new, paths) in CHANGES.items():
        s = file.case(f"changes: {name}")
        s.gives(paths, "json_changed_paths", json=json.dumps(old), other=json.dumps(new))
    return file
