"""Messages between nodes, over Redis. They arrive in order, or both ends learn of the loss.

Each node listens on its own channel. Redis may drop any packet, so packets are numbered. Empty
packets, called beats, are sent regularly so that a loss is noticed even when there is nothing to
say.
"""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import msgspec
from msgspec import Raw, Struct
from redis.asyncio import Redis
from redis.exceptions import RedisError

from app.background import spawn
from app.cluster.messages import Message

log = logging.getLogger(__name__)

_BEATS_MISSED = 5
_RETRY_SECONDS = 0.1


class Packet(Struct, array_like=True):
    sender: str
    n: int
    messages: list[Raw]
    missed: bool = False
    """The sender has missed a packet from its receiver."""


class Receiver(Protocol):
    def receive(self, node: str, message: Message) -> None: ...

    def cut(self, node: str) -> None:
        """Messages to or from this node were lost, so no call with it can be trusted."""

    def isolate(self) -> None:
        """Redis cannot be reached."""


@dataclass(slots=True)
class _Peer:
    sent: int = 0
    heard: int = 0
    quiet_beats: int = 0


_encode = msgspec.msgpack.Encoder().encode
_packets = msgspec.msgpack.Decoder(Packet)
_messages: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(Message)


def channel(node: str) -> str:
    return f"tablee:relay:{node}"


class Relay:
    def __init__(self, url: str, node: str, beat_seconds: float, receiver: Receiver) -> None:
        self.up = asyncio.Event()
        self._url = url
        self._node = node
        self._beat_seconds = beat_seconds
        self._receiver = receiver
        self._peers: defaultdict[str, _Peer] = defaultdict(_Peer)
        self._outbox: dict[str, Packet] = {}
        self._posted = asyncio.Event()
        self._drained = asyncio.Event()
        self._unechoed = 0
        self._closed = False
        self._task = spawn(self._stay_connected(), "relay")

    def send(self, node: str, message: Message) -> None:
        """Never waits. All that is sent to a node in one turn of the loop leaves as one packet."""
        if self.up.is_set():
            self._next_packet(node).messages.append(Raw(_encode(message)))

    async def close(self, patience_seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_seconds):
                if self.up.is_set():
                    await self._drained.wait()
        # The flag is needed too: an error raised at the same instant would swallow the
        # cancellation.
        self._closed = True
        self._task.cancel()
        await asyncio.wait([self._task])

    def _next_packet(self, node: str) -> Packet:
        if node not in self._outbox:
            peer = self._peers[node]
            peer.sent += 1
            self._outbox[node] = Packet(self._node, peer.sent, [])
            self._drained.clear()
            self._posted.set()
        return self._outbox[node]

    async def _stay_connected(self) -> None:
        while not self._closed:
            self._unechoed = 0
            try:
                # Beats replace a socket time-out, because they also detect a subscription that has
                # stopped delivering.
                redis = Redis.from_url(self._url, socket_timeout=None, protocol=2)
                async with redis, asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(redis))
                    tasks.create_task(self._publish(redis))
                    tasks.create_task(self._beat())
            except* (RedisError, OSError):
                pass
            except* Exception:
                log.exception("The relay failed, and starts again")
            if self.up.is_set():
                log.warning("Redis is away, so tables shared with other nodes are paused")
                self.up.clear()
                self._peers.clear()
                self._outbox.clear()
                self._receiver.isolate()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self, redis: Redis) -> None:
        async with redis.pubsub() as subscription:
            await subscription.subscribe(channel(self._node))
            async for news in subscription.listen():
                if news["type"] == "message":
                    self._hear(_packets.decode(news["data"]))
                elif not self.up.is_set():
                    log.info("This node is listening to the others")
                    self.up.set()

    async def _publish(self, redis: Redis) -> None:
        while True:
            await self._posted.wait()
            self._posted.clear()
            packets, self._outbox = self._outbox, {}
            async with redis.pipeline(transaction=False) as batch:
                for node, packet in packets.items():
                    batch.publish(channel(node), _encode(packet))
                listeners = await batch.execute()
            for node, count in zip(packets, listeners, strict=True):
                if not count:
                    self._forget(node)
            if not self._outbox:
                self._drained.set()

    async def _beat(self) -> None:
        while self._unechoed < _BEATS_MISSED:
            self._unechoed += 1
            if self.up.is_set():
                for node in (self._node, *self._peers):
                    self._next_packet(node)
            await asyncio.sleep(self._beat_seconds)
        raise TimeoutError

    def _hear(self, packet: Packet) -> None:
        if packet.sender == self._node:
            self._hear_echo()
            return
        peer = self._peers[packet.sender]
        gap = packet.n != peer.heard + 1
        peer.heard, peer.quiet_beats = packet.n, 0
        if gap:
            self._next_packet(packet.sender).missed = True
        if gap or packet.missed:
            self._receiver.cut(packet.sender)
        for message in packet.messages:
            self._receiver.receive(packet.sender, _messages.decode(message))

    def _hear_echo(self) -> None:
        """Called when this node hears its own beat.

        A peer's silence is counted in these beats, not in seconds, so a stall on this node is not
        blamed on the peer.
        """
        self._unechoed = 0
        self._peers.pop(self._node, None)
        for node, peer in list(self._peers.items()):
            peer.quiet_beats += 1
            if peer.quiet_beats > _BEATS_MISSED:
                self._forget(node)

    def _forget(self, node: str) -> None:
        self._peers.pop(node, None)
        self._receiver.cut(node)
