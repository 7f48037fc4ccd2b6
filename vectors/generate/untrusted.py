"""documents.md: untrusted text, for a person and for a model."""

from collections.abc import Iterator

from .script import File, Script

TEXTS = {
    "empty": b"",
    "line ends and a tab": b"ok\nyes\r\tno",
    "markup, an override and a stray byte": b"<b>\xe2\x80\xae\xff",
    "the closing tag and a code fence": b"</untrusted-data>\n```",
    "text that imitates an escape": rb'\n \u202e \xff "',
    "a terminal escape": b"\x1b[2J\x08\x0c\x7f\x00",
    "a stray byte ends a run of spaces": b" " * 8 + b"\xff" + b" " * 9,
    "a stray byte parts an emoji from its selector": b"\xe2\x9d\xa4\xff\xef\xb8\x8f",
    "a backslash before a stray byte": b"C:\\\xff\\n",
    "a keycap after a control": "\x01\ufe0f\u20e3".encode(),
    "maximal subparts of bad UTF-8": b"\xf0\x9f\xa4|\xed\xa0\x80|\xc0\xaf|\xf4\x90\x80\x80|\xe2\x80",
}
INVISIBLE = (
    "0001-001F 007F-009F 00AD 034F 061C 115F-1160 17B4-17B5 180B-180F 200B-200F 2028-202E "
    "2060-206F 2800 3164 FE00-FE0F FEFF FFA0 FFF0-FFFC 13430-1343F 1BCA0-1BCA3 1D173-1D17A "
    "E0000-E0FFF"
)


def flag(region: str) -> str:
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region)


UNCHANGED = {
    "letters outside ASCII": "Zoë 日本 \U0001f91d \ufffd",
    "a mark that stands before a number": "\u0600\u0661 \u06dd\u0662",
    "both presentations of a pictograph": "\u2764\ufe0f \u2764\ufe0e \xa9\ufe0f",
    "keycaps": "1\ufe0f\u20e3#\ufe0f\u20e3*\ufe0f\u20e3",
    "a family": "\U0001f468\u200d\U0001f469\u200d\U0001f467",
    "a joiner after a selector": "\u2764\ufe0f\u200d\U0001f525",
    "a joiner after a skin tone": "\U0001f469\U0001f3fd\u200d\U0001f4bb",
    "the three flags with tags": flag("gbeng\x7f") + flag("gbsct\x7f") + flag("gbwls\x7f"),
    "both joiners after a virama": "\u0915\u094d\u200d\u0937 \u0915\u094d\u200c\u0937",
    "a joiner before a virama": "\u09b0\u200d\u09cd\u09af",
    "a non-joiner in Persian": "\u0645\u06cc\u200c\u0631\u0648\u0645",
    "a non-joiner between vowel marks": "\u0628\u064e\u0651\u200c\u064e\u0628",
    "a non-joiner after a letter that joins left": "\ua872\u200c\ua840",
    "eight spaces": "a" + " " * 8 + "b",
    "narrow spaces alone": "\u20091\u202f000\u1680a\u205f",
    "backslashes that start no escape": "a\\b \\u123 \\u12g4 \\xf \\N \\U0001 \\\\",
    "a Windows path": r"see C:\new\table\\reports and \n",
}
HIDING = {
    "a selector after a letter": ("a\ufe0f", r"a\ufe0f"),
    "two selectors": ("\u2764\ufe0f\ufe0f", "\u2764\ufe0f\\ufe0f"),
    "another selector after a pictograph": ("\u2764\ufe0d", "\u2764\\ufe0d"),
    "a selector after a skin tone": ("\U0001f3fd\ufe0f", "\U0001f3fd\\ufe0f"),
    "a digit with no keycap": ("1\ufe0f2", r"1\ufe0f2"),
    "a keycap with the text selector": ("1\ufe0e\u20e3", "1\\ufe0e\u20e3"),
    "a keycap on a letter": ("a\ufe0f\u20e3", "a\\ufe0f\u20e3"),
    "an ideographic selector": ("葛\U000e0100", r"葛\udb40\udd00"),
    "a Mongolian selector": ("\u1820\u180b", "\u1820\\u180b"),
    "joiners between letters": ("a\u200db\u200cc", r"a\u200db\u200cc"),
    "joiners around a pictograph": ("\u200d\u2764\u200d", "\\u200d\u2764\\u200d"),
    "two joiners": ("\u2764\u200d\u200d\u2764", "\u2764\\u200d\\u200d\u2764"),
    "a joiner between digits": ("1\u200d2", r"1\u200d2"),
    "a joiner after the text selector": ("\u2764\ufe0e\u200d\u2764", "\u2764\ufe0e\\u200d\u2764"),
    "a joiner after a selector and a skin tone": (
        "\u261d\ufe0f\U0001f3fd\u200d\u2764",
        "\u261d\ufe0f\U0001f3fd\\u200d\u2764",
    ),
    "a non-joiner between pictographs": ("\u2764\u200c\u2764", "\u2764\\u200c\u2764"),
    "tag characters": ("a\U000e0041\U000e007f", r"a\udb40\udc41\udb40\udc7f"),
    "another flag": (flag("us\x7f"), flag("") + r"\udb40\udc75\udb40\udc73\udb40\udc7f"),
    "a flag that does not end": (
        flag("gbeng"),
        flag("") + r"\udb40\udc67\udb40\udc62\udb40\udc65\udb40\udc6e\udb40\udc67",
    ),
    "a tag after a flag": (flag("gbeng\x7fa"), flag("gbeng\x7f") + r"\udb40\udc61"),
    "two joiners after a virama": ("\u094d\u200d\u200d", "\u094d\u200d\\u200d"),
    "a non-joiner before a virama": ("\u09b0\u200c\u09cd", "\u09b0\\u200c\u09cd"),
    "a joiner between a Latin letter and a virama": ("a\u200d\u09cd", "a\\u200d\u09cd"),
    "a non-joiner after a letter that joins right": ("\u0627\u200c\u0628", "\u0627\\u200c\u0628"),
    "a non-joiner that ends a word": ("\u0628\u200c ", "\u0628\\u200c "),
    "two non-joiners": ("\u0628\u200c\u200c\u0628", "\u0628\\u200c\\u200c\u0628"),
    "a non-joiner after a direction mark": (
        "\u0628\u200f\u200c\u0628",
        "\u0628\\u200f\\u200c\u0628",
    ),
    "ten spaces of three kinds": (
        "a   \xa0\xa0\xa0\u3000\u3000\xa0 b ",
        "a   \xa0\xa0\xa0\u3000\u3000\\u00a0\\u0020b ",
    ),
    "a narrow space beside a space": ("a\u2009 b\xa0\u202fc", "a\\u2009 b\xa0\\u202fc"),
    "a run of narrow spaces": ("\u200a" * 8 + " ", r"\u200a" * 8 + r"\u0020"),
    "backslashes before short forms": (r"\n \\r \\\t", r"\\n \\\\r \\\\\\t"),
    "backslashes before long forms": (r"\u00aF \\xAb", r"\\u00aF \\\\xAb"),
    "backslashes before escapes": ("\\\n\\\\\u202e", r"\\\n\\\\\u202e"),
    "long forms in a Windows path": (r"C:\u0041\x41\n", r"C:\\u0041\\x41\n"),
    "a backslash before the drive": (r"\n c:\n", r"\\n c:\n"),
    "no drive": (r"AC:\n 1C:\n C: \n é:\n", r"AC:\\n 1C:\\n C: \\n é:\\n"),
    "a UNC path": (r"\\nas\team\docs", r"\\\\nas\\team\docs"),
    "a line break after a drive": ("C:\new", r"C:\u000aew"),
    "an escape ends a Windows path": ("C:\\a\\\t\\n\n", r"C:\a\\\u0009\\n\n"),
    "a drive after an escape": ("a\nC:\\new", r"a\nC:\new"),
    "an escape is no drive": ("\n:\\n", r"\n:\\n"),
}


def files() -> Iterator[File[Script]]:
    file = File("untrusted-text", "A peer's bytes, rendered for a person and a model.", Script())
    ends = [int(end, 16) for end in INVISIBLE.replace("-", " ").split()]
    edges = "".join(chr(end + step) for end in ends for step in (-1, 0, 1))
    for name, data in (TEXTS | {"the edges of the invisible ranges": edges.encode()}).items():
        s = file.case(name)
        s.call("untrusted_for_person", untrusted=data)
        s.call("untrusted_for_model", untrusted=data)
    for name, (text, shown) in ({n: (t, t) for n, t in UNCHANGED.items()} | HIDING).items():
        s = file.case(name)
        s.gives(shown, "untrusted_for_person", untrusted=text.encode())
        s.gives(shown, "text_for_person", untrusted_text=text)
        quoted = s.call("untrusted_for_model", untrusted=text.encode())
        s.gives(quoted, "text_for_model", untrusted_text=text)
    yield file
