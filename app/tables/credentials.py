"""Codes, tokens and seeds: all that must not be guessed."""

import hashlib
import hmac
import re
import secrets
from random import Random

from app.tables.reasons import Why
from engine.chance import SEED_BYTES
from engine.refusal import Refusal

# Crockford's base 32 has no two characters that look alike. Ten of them make 50 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 10
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(length: int = _CODE_LENGTH) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def normalise_code(typed: str) -> str:
    """A code or part of one, however it was copied: in any case, spaced, or with punctuation."""
    return re.sub(r"[\W_]", "", typed).upper().translate(_LOOKALIKES)


def read_code(typed: str) -> str:
    code = normalise_code(typed)
    if len(code) != _CODE_LENGTH or not set(code) <= set(_ALPHABET):
        raise Refusal(Why.UNKNOWN_TABLE)
    return code


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """What is stored of a token. With 256 random bits, a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same_secret(given: str, secret: str) -> bool:
    """In constant time. Digests are compared, so not even the secret's length shows."""
    return hmac.compare_digest(digest(given), digest(secret))


def new_person_id() -> str:
    return secrets.token_hex(16)


def new_match_id() -> str:
    return secrets.token_hex(8)


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def new_bot_random() -> Random:
    """A bot's own randomness, which owes nothing to the deal's seed."""
    return Random(secrets.randbits(64))
