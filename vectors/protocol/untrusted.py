"""documents.md, "Untrusted text"."""

import regex
import rfc8785

_INVISIBLE = (
    r"[\p{Cc}\p{Zl}\p{Zp}[\p{Cf}--\p{Prepended_Concatenation_Mark}]"
    r"\p{Default_Ignorable_Code_Point}\u2800\ufffc]"
)
_PICTOGRAPH = r"[\p{Emoji}--\p{Emoji_Component}]"
_VIRAMA = r"\p{Grapheme_Link}"
_PASSED_OVER = rf"[\p{{jt=T}}--{_INVISIBLE}]*"
_PLACES = [
    rf"(?<={_PICTOGRAPH})[\ufe0e\ufe0f]",
    r"(?<=[0-9#*])\ufe0f(?=\u20e3)",
    rf"(?<={_PICTOGRAPH}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?={_PICTOGRAPH})",
    *(
        "(?<=\U0001f3f4)" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
        for region in ("gbeng", "gbsct", "gbwls")
    ),
    rf"(?<={_VIRAMA})[\u200c\u200d]",
    rf"(?<=\p{{Lo}})\u200d(?={_VIRAMA})",
    rf"(?<=[\p{{jt=L}}\p{{jt=D}}]{_PASSED_OVER})\u200c(?={_PASSED_OVER}[\p{{jt=R}}\p{{jt=D}}])",
]
_ODD_SPACE = r"[\p{Zs}--[ \xa0\u3000]]"
_HIDDEN = (
    rf"(?:{'|'.join(_PLACES)})(*SKIP)(*FAIL)|{_INVISIBLE}"
    rf"|(?<=\p{{Zs}}{{8}})\p{{Zs}}|(?<=\p{{Zs}}){_ODD_SPACE}|{_ODD_SPACE}(?=\p{{Zs}})"
)
_STRAY_BYTE = r"[\udc80-\udcff]"
_DRIVE = regex.compile(r"(?<![A-Za-z0-9])[A-Za-z]:(?=\\|\Z)")
_LONG_FORM = regex.compile("u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}")
_SHORT_FORMS = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


def for_person(data: bytes) -> str:
    return _for_person(data.decode(errors="surrogateescape"), quoted=False)


def string_for_person(string: str) -> str:
    return '"' + _for_person(string, quoted=True) + '"'


def for_model(data: bytes) -> str:
    return quote(rfc8785.dumps(data.decode(errors="replace")).decode())


def quote(json: str) -> str:
    return f"<untrusted-data>{escape_hidden(json, also='[<>`]')}</untrusted-data>"


def escape_hidden(json: str, also: str = _STRAY_BYTE) -> str:
    return regex.sub(f"(?V1){_HIDDEN}|{also}", lambda found: _escape(found[0]), json)


def _for_person(string: str, quoted: bool) -> str:
    escaped = [_HIDDEN, _STRAY_BYTE, *['"'] * quoted]
    shown, start = "", 0
    for found in regex.finditer("(?V1)" + "|".join(escaped), string):
        stretch, start = string[start : found.start()], found.end()
        shown += _stretch(stretch, closed=True) + _escape(found[0], bool(_DRIVE.search(stretch)))
    return shown + _stretch(string[start:], closed=quoted)


def _stretch(text: str, closed: bool) -> str:
    """`closed` says that an escape or the last quotation mark follows."""
    drive = _DRIVE.search(text)

    def written(run: regex.Match[str]) -> str:
        in_path = drive and drive.end() <= run.start()
        short = not in_path and text.startswith(("n", "r", "t"), run.end())
        last = closed and run.end() == len(text)
        return run[0] * (2 if short or last or _LONG_FORM.match(text, run.end()) else 1)

    return regex.sub(r"\\+", written, text)


def _escape(character: str, long: bool = False) -> str:
    if character == '"':
        return r"\""
    if regex.match(_STRAY_BYTE, character):
        return rf"\x{ord(character) & 0xFF:02x}"
    if character in _SHORT_FORMS and not long:
        return _SHORT_FORMS[character]
    return "".join(rf"\u{unit}" for unit in character.encode("utf-16-be").hex(" ", 2).split())
