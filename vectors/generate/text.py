"""documents.md: canonical JSON."""

import json
from collections.abc import Iterator

from .script import File, Script

SAVED = {
    "white space and member order": (' {"b" : [1, 2],\r\n\t"a": null } ', '{"a":null,"b":[1,2]}'),
    "a byte-order mark": ("\ufeff[true]", "[true]"),
    "keys sort by UTF-16": ('{"\ufb33":1,"\U0001f600":2}', '{"\U0001f600":2,"\ufb33":1}'),
    "escapes": (r'"\u0041\/\u000A\u001F\u007f\ud83d\ude00"', '"A/\\n\\u001f\x7f\U0001f600"'),
    "numbers": ("[1.0,-0,1E2,1e21,0.0000001]", "[1,0,100,1e+21,1e-7]"),
    "an integer that a double holds": ("9007199254740994 ", "9007199254740994"),
    "an integer that its canonical text denotes": ("1" + "0" * 23, "1e+23"),
    "64 levels": ("[" * 64 + " " + "]" * 64, "[" * 64 + "]" * 64),
}

NUMBERS: dict[str, tuple[str, str | None]] = {
    "a final zero": ("19.90", "19.9"),
    "an exponent": ("1e3", "1000"),
    "zero with a large exponent": ("0e999", "0"),
    "zero with a huge exponent": ("-0.0e-" + "9" * 40, "0"),
    "one with a huge exponent": ("1e" + "9" * 40, None),
    "one with a huge negative exponent": ("1e-" + "9" * 40, None),
    "zeros in the exponent": ("1e+" + "0" * 40 + "2", "100"),
    "zeros before the digits": ("0." + "0" * 400 + "15e401", "1.5"),
    "zeros after the digits": ("15" + "0" * 400 + "e-401", "1.5"),
    "a digit after many zeros": ("1." + "0" * 400 + "1", None),
    "17 digits of a double": ("-0.10000000000000001", "-0.1"),
    "18 digits of a double": ("0.100000000000000006", None),
    "19 digits and an exponent": ("1.000000000000000056e-01", "0.1"),
    "a wrong 19th digit": ("1.000000000000000055e-01", None),
    "30 digits and an exponent": ("1.00000000000000005551115123126e-1", "0.1"),
    "31 digits and an exponent": ("1.000000000000000055511151231258e-1", None),
    "a tie rounded down": ("4294967296.0039062", "4294967296.003906"),
    "a tie rounded up": ("4294967296.0039063", "4294967296.003906"),
    "a unit above the tie": ("4294967296.0039064", None),
    "one unit off, at seven places": ("4294967296.0039061", None),
    "one unit off, at eight places": ("536870912.00195311", "536870912.0019531"),
    "two units off, at eight places": ("536870912.00195308", None),
    "the example of RFC 8785": ("333333333.33333329", "333333333.3333333"),
    "another decimal place than its double": ("1.0000000000000000e-14", "1e-14"),
    "nines below a power of ten": ("0.99999999999999999", None),
    "a cent that would change": ("99999999999999.99", None),
    "cents that would be lost": ("999999999999999.99", None),
    "a last digit that would be lost": ("1.0000000000000001", None),
    "19 digits": ("1.234567890123456789", None),
    "a whole number with a point": ("9007199254740993.0", None),
    "a double that is plainly whole": ("72057594037927936", None),
    "the same with a point": ("72057594037927936.0", None),
    "the same with an exponent": ("7.2057594037927936e16", "72057594037927940"),
    "the largest double": ("1.7976931348623157e308", "1.7976931348623157e+308"),
    "the smallest double": ("4.9406564584124654e-324", "5e-324"),
    "near the smallest double": ("3e-324", None),
    "underflow": ("1e-400", None),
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
    yield canonical()
    yield numbers()


def numbers() -> File[Script]:
    file = File("json-numbers", "Numbers that keep their value, and those that do not.", Script())
    for name, (written, clean) in NUMBERS.items():
        s, saved = file.case(name), f"[{written}]".encode()
        if clean:
            s.gives(f"[{clean}]", "canonical_json", bytes=saved)
            s.gives(f"[{clean}]", "strict_json", bytes=f"[{clean}]".encode())
        else:
            for call in "canonical_json", "strict_json":
                s.refuse("inexact_number", call, bytes=saved)
                s.detailed(position=2)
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
        s.call("json_changes_for_person", json=json.dumps(old), newer=json.dumps(new))
    s = file.case("quotation marks and backslashes")
    value = {'a"\\': ["C:\\new\\", 'C:"\\n', "\\n\n\x08", {"\u202e": "\u2764\ufe0f"}]}
    assert json.loads(s.call("json_for_person", json=json.dumps(value))) == value
    s.call("json_changes_for_person", json="{}", newer=json.dumps(value))
    return file
