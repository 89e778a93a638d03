"""Hashing and checking a table's password. Argon2 is slow on purpose, so it runs on threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.tables.reasons import Why
from app.tables.text import checked_password
from engine.refusal import Refusal

# Each hash takes 19 MiB and two passes. Only two run at a time, so that many joins at once cannot
# exhaust a small server's memory.
_argon2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_threads = ThreadPoolExecutor(2, "argon2")


async def hash_password(password: str | None) -> str | None:
    """Returns None if the password is missing or empty, which means that the table has none."""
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
