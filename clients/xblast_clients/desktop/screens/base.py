"""What every screen can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pygame import Surface

from ..controls import Change

if TYPE_CHECKING:
    from ..app import App


class Screen(ABC):
    tune = "menu"

    def __init__(self, app: App) -> None:
        self.app = app
        self.form = app.form

    @abstractmethod
    def draw(self, surface: Surface, now: float) -> None:
        """Draw, and declare the form's controls. The first one declared starts with the focus."""

    def back(self) -> None:
        self.app.go_home()

    def press(self, key: int) -> None:
        """Take a key that the form did not use."""
        return

    def steer(self, changes: list[Change]) -> None:
        """Take what has changed in the players' hands."""
        return
