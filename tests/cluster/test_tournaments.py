"""A tournament goes on when its parent's node dies, and counts each match once."""

from tests.support.evening import Evening


def test_the_parents_node_is_killed_at_every_stage(cluster):
    evening = Evening(cluster.nodes, people=4)
    # Whichever node is asked first takes a table that has no owner.
    owners = [cluster.a, cluster.b]

    def kill():
        owners[0].kill()
        owners.reverse()
        evening.servers = owners[:1]
        evening.connect()
        cluster.start()
        evening.servers = list(owners)

    evening.play(
        rounds=2, seats=2, interrupt=kill, stages={"dealt", "one table over"}, only_round=1
    )

    evening.check(matches=4)
