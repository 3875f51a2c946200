"""Where a room listens, and the address that students are shown. No other host is asked."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import NamedTuple

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.values import quoted

LOOPBACK = "127.0.0.1"
FIRST_PORT, PORTS_TRIED = 8765, 20
# Interfaces that lead to virtual machines or through a VPN, which phones seldom reach.
VIRTUAL = re.compile(r"docker|br-|veth|virbr|vbox|vm|u?tun|tap|wg|tailscale|zt|bridge", re.I)
SHOWN = re.compile(r"(https?://)?(\[[0-9a-f:.]+\]|[a-z0-9][a-z0-9.-]*)(:\d{1,5})?/?", re.I)
LONGEST_SHOWN = 200


class Interface(NamedTuple):
    """One of this computer's addresses."""

    address: str
    name: str

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.address).is_loopback

    @property
    def words(self) -> str:
        return f"{self.address} ({'this computer alone' if self.is_loopback else self.name})"


def networks() -> list[Interface]:
    """The likeliest to reach a phone comes first, and this computer alone last."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        Interface(each.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and (name not in states or states[name].isup)
    ]

    def unlikeliness(network: Interface) -> tuple[bool, bool, bool]:
        is_unconnected = ipaddress.ip_address(network.address).is_link_local
        is_virtual = bool(VIRTUAL.match(network.name)) or "virtual" in network.name.lower()
        return network.is_loopback, is_unconnected, is_virtual

    return sorted(found, key=unlikeliness) or [Interface(LOOPBACK, "loopback")]


def parse_address(given: str) -> str:
    """A name would have to be looked up, so only numbers are taken."""
    word = given.strip().removeprefix("[").removesuffix("]")
    try:
        return LOOPBACK if word.lower() == "localhost" else str(ipaddress.ip_address(word))
    except ValueError:
        own = ", ".join(network.address for network in networks())
        raise InputError(
            f"{quoted(given)} is not a numeric address. This computer has {own}, and 0.0.0.0 means "
            "all of them"
        ) from None


def reached_at(address: str) -> list[str]:
    """The addresses to show for one that is listened on."""
    is_every = ipaddress.ip_address(address).is_unspecified
    return [network.address for network in networks()] if is_every else [address]


def link_to(shown: str, port: int, code: str) -> str:
    """`shown` is a name or an address. It may bring a port of its own, or https for a proxy."""
    word = shown.strip()
    word = f"[{word}]" if word.count(":") > 1 and not re.search(r"[/\[]", word) else word
    if len(word) > LONGEST_SHOWN or not (found := SHOWN.fullmatch(word)):
        raise InputError(f"{quoted(shown)} is not an address such as 10.1.2.3 or lab.example:8080")
    scheme, host, own_port = found.groups("")
    scheme = scheme.lower() or "http://"
    ending = own_port or ("" if scheme == "https://" else f":{port}")
    return f"{scheme}{host}{ending}/{code}"


def ports_to_try(earlier: int) -> list[int]:
    """A room that is reopened tries its earlier port first, since the phones still ask there."""
    return [*[earlier] * bool(earlier), *range(FIRST_PORT, FIRST_PORT + PORTS_TRIED)]


def listen(address: str, ports: Iterable[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    reason = ""
    for port in ports:
        try:
            return socket.create_server((address, port), family=family, backlog=2048)
        except OSError as error:
            reason = f"port {port} is in use"
            if error.errno == errno.EADDRNOTAVAIL:
                reason = "this computer does not have that address"
            elif error.errno != errno.EADDRINUSE:
                reason = explain(error)
    raise InputError(f"cannot listen on {address}: {reason}")
