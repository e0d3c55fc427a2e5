"""Who a client really is, behind proxies that the host trusts."""

import ipaddress
from collections.abc import Sequence

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def plain_address(address: str) -> str:
    """A dual-stack socket reports IPv4 peers in IPv6's form."""
    return address.removeprefix("::ffff:")


def is_trusted(address: str, proxies: Sequence[Network]) -> bool:
    return any(ipaddress.ip_address(address) in network for network in proxies)


def forwarded_client(peer: str, forwarded_for: Sequence[str], proxies: Sequence[Network]) -> str:
    """Read X-Forwarded-For from the right, as far as trusted proxies wrote it."""
    client = plain_address(peer)
    for hop in reversed(",".join(forwarded_for).split(",")):
        if not is_trusted(client, proxies):
            break
        try:
            client = plain_address(str(ipaddress.ip_address(hop.strip())))
        except ValueError:
            break
    return client
