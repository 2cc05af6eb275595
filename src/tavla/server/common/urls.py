"""The addresses at which a server can be reached."""

import ipaddress
import socket
from typing import NamedTuple

import psutil

_ANY = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun")


class Addresses(NamedTuple):
    """The URL for this machine, and those for others, the likeliest first."""

    local: str
    shared: list[str]


def url_of(host: str, port: int) -> str:
    """The URL that opens a server from its own machine."""
    host = _ANY.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def addresses_of(host: str, port: int, public_url: str | None) -> Addresses:
    """The URLs of a server that listens on this host and port."""
    if public_url is not None:
        return Addresses(url_of(host, port), [public_url])
    hosts = (
        _own_addresses(socket.AF_INET6 if ":" in host else socket.AF_INET)
        if host in _ANY
        else [host]
    )
    return Addresses(url_of(host, port), [url_of(h, port) for h in hosts if not is_loopback(h)])


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach a host."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == family
    ]
    return [host for *_, host in sorted(found) if not ipaddress.ip_address(host).is_link_local]
