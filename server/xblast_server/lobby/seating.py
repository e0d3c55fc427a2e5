"""Who sits where in a room."""

from collections.abc import Iterator
from itertools import count

from xblast_protocol.text import MAX_NAME_LENGTH

from .errors import RefusalError
from .session import Bot, Session
from .settings import require_within


class Seating:
    def __init__(self, size: int, member_ids: Iterator[int]) -> None:
        self.seats: list[Session | Bot | None] = [None] * size
        self.people: list[Session] = []  # In order of arrival.
        self._member_ids = member_ids

    @property
    def players(self) -> list[Session]:
        return [person for person in self.people if person.seat is not None]

    @property
    def spectators(self) -> list[Session]:
        return [person for person in self.people if person.seat is None]

    @property
    def bots(self) -> dict[int, Bot]:
        return {seat: bot for seat, bot in enumerate(self.seats) if isinstance(bot, Bot)}

    @property
    def empty(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant is None]

    @property
    def taken(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant is not None]

    def pick(self, wanted: int | None, offered: list[int]) -> int:
        """Return the wanted seat, or the first one offered. Raises `RefusalError`."""
        if wanted is not None:
            require_within("seat", wanted, 0, len(self.seats) - 1)
        if not offered:
            raise RefusalError("room_full", "Every seat is taken. You can still watch.")
        if wanted is not None and wanted not in offered:
            raise RefusalError("seat_taken", f"Seat {wanted} is taken.")
        return offered[0] if wanted is None else wanted

    def enter(self, person: Session) -> None:
        person.name = self._unique(person.chosen_name)
        self.people.append(person)

    def move(self, person: Session, seat: int | None) -> None:
        """Seat a person, or stand them up. A bot on that seat moves to an empty one, if any."""
        if person.seat is not None:
            self.seats[person.seat] = None
        person.seat = seat
        if seat is not None:
            displaced, self.seats[seat] = self.seats[seat], person
            if displaced is not None and self.empty:
                self.seats[self.empty[0]] = displaced

    def add_bot(self, seat: int, level: str, temporary: bool) -> None:
        name = self._unique(f"Bot {seat + 1}")
        self.seats[seat] = Bot(next(self._member_ids), name, level, temporary)

    def set_bots(self, number: int, level: str) -> None:
        """Have this many bots, as far as they fit."""
        for seat in list(self.bots)[number:]:
            self.seats[seat] = None
        for seat in self.empty[: number - len(self.bots)]:
            self.add_bot(seat, level, temporary=False)

    def dismiss_temporary_bots(self) -> None:
        for seat, bot in self.bots.items():
            if bot.temporary:
                self.seats[seat] = None

    def resize(self, size: int) -> None:
        """Start again with no bots. People keep their order, and those left over stand."""
        players = [occupant for occupant in self.seats if isinstance(occupant, Session)]
        self.seats = [None] * size
        for index, person in enumerate(players):
            person.seat = None
            self.move(person, index if index < size else None)

    def _unique(self, name: str) -> str:
        others: list[Session | Bot] = [*self.people, *self.bots.values()]
        used = {other.name.casefold() for other in others}
        suffixes = (f" ({number})" if number > 1 else "" for number in count(1))
        names = (name[: MAX_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
        return next(name for name in names if name.casefold() not in used)
