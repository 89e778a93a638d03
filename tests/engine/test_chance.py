from collections import Counter
from hashlib import blake2b

from engine.chance import SEED_BYTES, Chance, seal

SEED = bytes(range(SEED_BYTES))


def shuffled(chance, size):
    cards = list(range(size))
    chance.shuffle(cards)
    return cards


def test_a_draw_is_the_keyed_hash_of_a_counter():
    chance = Chance(SEED)
    for counter in (b"\0" * 8, b"\0" * 7 + b"\1"):
        digest = blake2b(counter, key=SEED, digest_size=16).hexdigest()
        assert chance.below(1000) == int(digest, 16) % 1000


def test_a_shuffle_never_changes_since_stored_matches_replay_through_it():
    assert shuffled(Chance(SEED), 10) == [9, 0, 4, 1, 7, 2, 6, 3, 5, 8]


def test_one_bit_of_the_seed_changes_the_deal():
    assert shuffled(Chance(SEED), 48) != shuffled(Chance(b"\1" + SEED[1:]), 48)


def test_every_order_is_about_as_likely():
    chance = Chance(SEED)
    orders = Counter(tuple(shuffled(chance, 3)) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_the_seal_is_the_sha256_of_the_seed():
    assert seal(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
