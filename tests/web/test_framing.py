"""Our short cut reads and writes just what the library would."""

import pytest
from websockets.frames import Frame, Opcode

from app.web.framing import split_text_frame, text_frame


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_a_text_frame_is_the_one_that_the_library_would_write(size):
    payload = b"x" * size

    assert text_frame(payload) == Frame(Opcode.TEXT, payload).serialize(mask=False)


@pytest.mark.parametrize("size", [0, 1, 125, 126, 300, 65535])
def test_a_clients_frame_is_read_once_all_of_it_is_there(size):
    payload = bytes(n % 251 for n in range(size))
    data = b"before" + Frame(Opcode.TEXT, payload).serialize(mask=True)

    assert split_text_frame(data + b"after", 6) == (payload, len(data))
    for cut in {*range(6, min(16, len(data))), len(data) - 1}:
        assert split_text_frame(data[:cut], 6) is None


@pytest.mark.parametrize(
    ("frame", "masked"),
    [
        (Frame(Opcode.TEXT, b"not masked"), False),
        (Frame(Opcode.TEXT, b"x" * 200), False),
        (Frame(Opcode.TEXT, b"a fragment", fin=False), True),
        (Frame(Opcode.TEXT, b"x" * 65536), True),
        (Frame(Opcode.BINARY, b"binary"), True),
        (Frame(Opcode.PING, b"ping"), True),
    ],
)
def test_any_other_frame_is_left_to_the_library(frame, masked):
    assert split_text_frame(frame.serialize(mask=masked), 0) is None
