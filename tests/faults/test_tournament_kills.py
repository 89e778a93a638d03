"""A tournament goes on through kills of a real server, and counts each match once."""

from tests.support.evening import Evening


def test_on_sqlite_the_server_is_killed_at_every_stage(new_server):
    server = new_server()

    def kill():
        server.kill()
        server.start()

    evening = Evening([server], people=4)
    evening.play(rounds=2, seats=2, interrupt=kill)

    evening.check(matches=4)
