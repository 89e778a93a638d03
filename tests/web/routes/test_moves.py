"""The route that lists the moves of a table's present match."""


def ask(server, code, token):
    return server.http.get(
        f"/api/tables/{code}/moves", headers={"Authorization": f"Bearer {token}"}
    )


def test_a_member_gets_every_move_with_the_running_totals(server):
    clients = server.table("arne", timing={"react_ms": 3_600_000})
    mover = next(c for c in clients if c.wait_state()["timer"]["mover"] == c.state["you"])
    dealt = mover.state
    mover.do("act", action=next(action for action in dealt["legal"] if "turn" in action))
    moved = mover.wait_state(lambda state: state["version"] == 1)

    answer = ask(server, mover.code, mover.token)

    assert "no-store" in answer.headers["Cache-Control"]
    assert answer.json()["match"] == moved["match"]
    assert answer.json()["moves"][1] == {
        "version": 1,
        "you": moved["you"],
        "events": moved["events"],
        "stand_in": None,
        "bot": None,
        "names": {},
        "totals": [row["score"] for row in moved["view"]["public"]["rows"]],
    }


def test_a_move_stays_under_whoever_made_it_when_their_seat_is_given_away(server):
    clients = server.table("arne", 3, timing={"react_ms": 3_600_000})
    host, leaver, _ = clients
    watcher = server.connect(host.code, server.join(host.code, "Watcher", watch=True))
    name = host.wait_state()["seats"][1]["name"]
    leaver.do("leave")
    host.do("give_seat", member=watcher.wait_state()["me"], seat=1)
    mover = [host, watcher, clients[2]][host.state["timer"]["mover"]]
    legal = mover.wait_state(lambda state: state["you"] is not None)["legal"]
    mover.do("act", action=legal[0])

    first, *_, last = ask(server, host.code, host.token).json()["moves"]

    assert (first["names"], last["names"]) == ({"1": name}, {})


def test_strangers_and_those_who_have_gone_get_nothing_and_a_lobby_has_no_moves(server):
    host, guest = server.table("arne")
    stranger, _ = server.table("arne", start=False)
    watcher = server.connect(host.code, server.join(host.code, "Watcher", watch=True))
    assert ask(server, host.code, watcher.token).status_code == 200
    watcher.do("leave")
    host.do("remove", member=guest.wait_state()["me"])

    for token in (stranger.token, watcher.token, guest.token):
        assert ask(server, host.code, token).json()["code"] == "not_a_member"
    assert ask(server, stranger.code, stranger.token).json()["code"] == "not_playing"
