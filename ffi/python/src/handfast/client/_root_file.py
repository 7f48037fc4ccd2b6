"""The file that keeps a person's root key under a passphrase, as docs/root-file.md gives it."""

import base64
import re
import secrets
import textwrap
import unicodedata
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import padding, serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from .. import ErrorCode, HandfastError, Remedy, RootId, public_key, root_id
from ._errors import refusal

_BEGIN = "-----BEGIN ENCRYPTED PRIVATE KEY-----"
_END = "-----END ENCRYPTED PRIVATE KEY-----"
_NOT_A_ROOT = "it is damaged, or not a root's file; put back your copy"

# `cryptography` writes this format only with a weak PBKDF2. All but three parts are constant.
_BEFORE_SALT = bytes.fromhex(
    "30819b 3057 06092a864886f70d01050d 304a 3029 06092b06010401da47040b 301c 0410"
)
_BEFORE_IV = bytes.fromhex("02024000 020108 020105 301d 060960864801650304012a 0410")
_BEFORE_CIPHERTEXT = bytes.fromhex("0440")
_BEFORE_KEY = bytes.fromhex("302e 020100 3005 06032b6570 0422 0420")


class WrongPassphrase(ValueError):
    pass


def identity_of(key: bytes) -> RootId:
    return root_id(public_key(key))


def is_bare(file: bytes) -> bool:
    return len(file) == 32


def check_root(path: Path, root: RootId) -> None:
    """Raises if the file is missing, or names another identity. This needs no passphrase."""
    file = read_root(path)
    head = file.decode(errors="replace").partition(_BEGIN)[0]
    if (identity_of(file) if is_bare(file) else _named_in(head)) not in (root, None):
        raise of_another(path)


def read_root(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        reason = f"the root key is not at {path}; put it back, or name it with key_file"
        raise refusal(ErrorCode.ROOT_REQUIRED, reason, Remedy.ASK_PERSON) from None


def of_another(path: Path) -> HandfastError:
    return refusal(ErrorCode.WRONG_ROOT, f"{path} is the root of another identity")


def seal(key: bytes, passphrase: str) -> bytes:
    salt, iv = secrets.token_bytes(16), secrets.token_bytes(16)
    secret = Scrypt(salt, length=32, n=2**14, r=8, p=5).derive(_normal(passphrase))
    padder = padding.PKCS7(128).padder()
    cipher = Cipher(algorithms.AES256(secret), modes.CBC(iv)).encryptor()
    sealed = cipher.update(padder.update(_BEFORE_KEY + key) + padder.finalize()) + cipher.finalize()
    der = _BEFORE_SALT + salt + _BEFORE_IV + iv + _BEFORE_CIPHERTEXT + sealed
    rows = textwrap.wrap(base64.b64encode(der).decode(), 64)
    return "\n".join([identity_of(key), _BEGIN, *rows, _END, ""]).encode()


def unseal(file: bytes, passphrase: str) -> bytes:
    # An editor may have changed the line ends, or the spaces around them.
    text = "\n".join(line.strip() for line in file.decode(errors="replace").splitlines())
    head, begin, rest = text.partition(_BEGIN)
    if _END not in rest:
        raise ValueError(_NOT_A_ROOT)
    try:
        opened = serialization.load_pem_private_key((begin + rest).encode(), _normal(passphrase))
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise WrongPassphrase("the passphrase is wrong, or the file is damaged") from None
    if not isinstance(opened, Ed25519PrivateKey):
        raise ValueError(_NOT_A_ROOT)  # noqa: TRY004
    # The cipher has no tag, so damage could otherwise give another key.
    key = opened.private_bytes_raw()
    if _named_in(head) not in (identity_of(key), None):
        raise ValueError(_NOT_A_ROOT)
    return key


def _named_in(head: str) -> str | None:
    return found[0] if (found := re.search(r"did:key:\S*", head)) else None


def _normal(passphrase: str) -> bytes:
    """Keyboards give the same letter in different forms."""
    return unicodedata.normalize("NFKC", passphrase).encode()
