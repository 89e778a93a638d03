"""Codes, tokens, seeds and passwords: all that must not be guessed."""

import asyncio
import hashlib
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from random import Random

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.tables.reasons import Why
from app.tables.text import checked_password
from engine.chance import SEED_BYTES
from engine.refusal import Refusal

# Crockford's base 32 has no two characters that look alike. Ten of them make 50 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 10
_LOOKALIKES = str.maketrans("OIL", "011")

# 19 MiB and two passes, two at a time, so that a crowd at the door cannot exhaust a small server.
_argon2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_threads = ThreadPoolExecutor(2, "argon2")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))


def read_code(typed: str) -> str:
    """A table's code, however it was copied: in any case, spaced, or with punctuation around."""
    code = re.sub(r"[\W_]", "", typed).upper().translate(_LOOKALIKES)
    if len(code) != _CODE_LENGTH or not set(code) <= set(_ALPHABET):
        raise Refusal(Why.UNKNOWN_TABLE)
    return code


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """What is stored of a token. With 256 random bits, a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_match_id() -> str:
    return secrets.token_hex(8)


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def new_whim() -> Random:
    """A bot's own randomness, which owes nothing to the deal's seed."""
    return Random(secrets.randbits(64))


async def hash_password(password: str | None) -> str | None:
    """None for no password, which an empty one means too."""
    if not password:
        return None
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_threads, _argon2.hash, checked_password(password))


async def check_password(hashed: str | None, password: str | None) -> None:
    if hashed is None:
        return
    if not password:
        raise Refusal(Why.PASSWORD_NEEDED)
    loop = asyncio.get_running_loop()
    try:
        await loop.run_in_executor(_threads, _argon2.verify, hashed, checked_password(password))
    except VerificationError:
        raise Refusal(Why.WRONG_PASSWORD) from None
