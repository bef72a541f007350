"""Which network addresses belong to the public internet."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

AddressPolicy = Callable[[IPv4Address | IPv6Address, int], bool]
"""Whether a connection may be made to this address and port."""

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# `is_global` passes these in some releases of Python.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv6Network("2002::/16"), IPv6Network("3fff::/20"))


def is_public(address: IPv4Address | IPv6Address, port: int) -> bool:
    """The daemon's policy. An IPv6 address that stands for an IPv4 one is judged as that."""
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]), port)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in special for special in _SPECIAL)
