import signal
import time

from app.clock import FREEZE_MS


def test_time_in_which_the_server_was_frozen_is_taken_from_nobodys_turn(new_server):
    server = new_server()
    host, _ = server.table(timing={"turn_ms": FREEZE_MS})

    server.process.send_signal(signal.SIGSTOP)
    time.sleep(FREEZE_MS / 1000 + 0.3)  # The real clock is what is under test.
    server.process.send_signal(signal.SIGCONT)

    assert host.do("say", text="Back again")["version"] == 0
    assert host.wait_state(lambda state: state["version"] > 0)
