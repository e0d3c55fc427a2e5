"""What a host can set. The command line has a flag for each."""

from dataclasses import dataclass

from ..lobby.limits import Limits


@dataclass(frozen=True, kw_only=True)
class Options:
    host: str
    port: int
    limits: Limits
    json_logs: bool
    stop_on_eof: bool
