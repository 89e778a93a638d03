"""Whole text frames (RFC 6455, 5.2), which are nearly all of our traffic.

The library's general parser and writer take several times as long, so they get only the rest.
"""

from struct import Struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_TWO_BYTES, _EIGHT_BYTES = 126, 127

_short, _medium, _long = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack


def text_frame(payload: bytes) -> bytes:
    """As a server sends it."""
    size = len(payload)
    if size < _TWO_BYTES:
        return _short(_WHOLE_TEXT, size) + payload
    if size < 65536:
        return _medium(_WHOLE_TEXT, _TWO_BYTES, size) + payload
    return _long(_WHOLE_TEXT, _EIGHT_BYTES, size) + payload


def split_text_frame(data: bytes, start: int) -> tuple[bytes, int] | None:
    """The payload and the end of a client's frame, if it is all there, is text, and fits 64 KiB."""
    if len(data) < start + 6 or data[start] != _WHOLE_TEXT:
        return None
    size, mask_at = data[start + 1] - _MASKED, start + 2
    if size == _TWO_BYTES:
        size, mask_at = data[mask_at] << 8 | data[mask_at + 1], mask_at + 2
    elif not 0 <= size < _TWO_BYTES:
        return None
    end = mask_at + 4 + size
    if end > len(data):
        return None
    return apply_mask(data[mask_at + 4 : end], data[mask_at : mask_at + 4]), end
