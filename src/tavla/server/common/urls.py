"""The addresses at which a server can be reached."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from pydantic import AnyHttpUrl

_ANY = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware")
_VPN = ("tun", "utun", "tailscale", "wg", "zt")


class Addresses:
    """The URLs of a server that listens on this host and port.

    `opened` are the machine's further addresses that its owner has opened. `names` and `origins`
    are the hosts that the server answers to besides IP addresses, without and with their ports.
    """

    def __init__(self, host: str, port: int, public_url: str | None) -> None:
        self.host, self.port, self.local = host, port, url_of(host, port)
        self.is_local = is_loopback(host) and host not in _ANY
        self.opened: list[str] = []
        self.set_public_url(public_url)

    def set_public_url(self, url: str | None) -> None:
        """Change the address of the proxy or tunnel in front."""
        self.public_url = url
        parts = [urlsplit(known) for known in (self.local, *self.shared)]
        self.names = {"localhost", *(part.hostname for part in parts)}
        self.origins = {part.netloc.lower() for part in parts}

    @property
    def network(self) -> list[str]:
        """The URLs for the network that the machine is on now, the likeliest first."""
        if self.host in _ANY:
            hosts = _own_addresses(socket.AF_INET6 if ":" in self.host else socket.AF_INET)
        elif self.is_local:
            hosts = [host for host in home_addresses() if host in self.opened]
        else:
            hosts = [self.host]
        return [url_of(host, self.port) for host in hosts]

    @property
    def shared(self) -> list[str]:
        """The URLs to give to others, the likeliest first."""
        return [self.public_url] if self.public_url else self.network


def url_of(host: str, port: int) -> str:
    """The URL that opens a server from its own machine."""
    host = _ANY.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origin_of(text: str) -> str | None:
    """A URL as a browser sends it: in ASCII, and without a default port. None if it has a path."""
    try:
        url = AnyHttpUrl(text)
    except ValueError:
        return None
    is_bare = url.path == "/" and not (url.query or url.fragment or url.port == 0)
    return str(url).rstrip("/#?") if is_bare else None


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach a host."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def home_addresses() -> list[str]:
    """The machine's private IPv4 addresses. Those of a VPN or a container count only if alone."""
    for virtual in (False, True):
        hosts = _own_addresses(socket.AF_INET, virtual=virtual)
        if private := [host for host in hosts if not ipaddress.ip_address(host).is_global]:
            return private
    return []


def _own_addresses(family: socket.AddressFamily, *, virtual: bool = True) -> list[str]:
    """The likeliest first. One that ends in .1 is mostly the host's side of a virtual machine."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (is_virtual, host.endswith(".1"), not host.startswith("192.168."), host)
        for name, entries in psutil.net_if_addrs().items()
        for is_virtual in [name.lower().startswith(_VIRTUAL + _VPN)]
        for host in (entry.address for entry in entries if entry.family == family)
        if name in up and (virtual or not is_virtual)
        if not (is_loopback(host) or ipaddress.ip_address(host).is_link_local)
    ]
    return [host for *_, host in sorted(found)]
