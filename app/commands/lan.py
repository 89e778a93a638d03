"""Finds this computer's address on the local network, without connecting to anything."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|vmware|virtual|hyper-v|u?tun|tap|tailscale|wg|zt",
    re.I,
)
# Home routers mostly use the first range. Containers and VPNs tend to use the other two.
_HOME_RANGES = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Takes (interface name, IPv4 address) pairs. Returns addresses that a phone might reach."""
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local):
            virtual = bool(_VIRTUAL.match(name))
            ranked.append((virtual, [address not in home for home in _HOME_RANGES], text))
    return [text for *_, text in sorted(ranked)]
