"""What is counted for each network address."""

import ipaddress

from . import limits
from .agenda import NO_TIMER, Agenda
from .limits import Bucket

# By then its buckets are full again, so forgetting an address forgives nothing.
_FORGET_AFTER = limits.WRONG_GUESSES.burst / limits.WRONG_GUESSES.per_second


def origin_key(address: str) -> str:
    """An IPv6 address counts as its /64, which one subscriber gets whole."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return str(ip)


class Origin:
    def __init__(self, key: str, now: float) -> None:
        self.key = key
        self.load = 0  # Open connections and held seats.
        self.creates = Bucket(limits.CREATES, now)
        self.wrong_codes = Bucket(limits.WRONG_GUESSES, now)
        self.wrong_passwords = Bucket(limits.WRONG_GUESSES, now)
        self.forgetting = NO_TIMER


class Origins:
    def __init__(self, agenda: Agenda, shared: bool) -> None:
        """Unless `shared`, every connection is an origin of its own."""
        self._agenda = agenda
        self._shared = shared
        self._origins: dict[str, Origin] = {}

    def __len__(self) -> int:
        return len(self._origins)

    def acquire(self, address: str) -> Origin:
        key = origin_key(address)
        origin = self._origins.get(key) or Origin(key, self._agenda.now)
        if self._shared:
            self._origins[key] = origin
        origin.load += 1
        return origin

    def release(self, origin: Origin) -> None:
        origin.load -= 1
        if self._shared and not origin.load and origin.forgetting.action is None:
            origin.forgetting = self._agenda.after(_FORGET_AFTER, lambda: self._forget(origin))

    def _forget(self, origin: Origin) -> None:
        if not origin.load:
            del self._origins[origin.key]
