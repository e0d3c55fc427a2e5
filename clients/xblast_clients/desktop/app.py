"""The main loop, and which screen is showing."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from time import monotonic
from typing import Any

import pygame
from pygame import Rect
from pygame._sdl2 import controller

from xblast_protocol.replay import Replay
from xblast_protocol.xblast.layout import BLACK_BOMB

from ..party import Destination, Party
from . import drawing
from .audio import Audio
from .candy_scene import CandyScene
from .controls import Controls, menu_keys
from .form import Form
from .images import WIDTH, Images
from .network import Network
from .preferences import PreferencesFile, preferences_path
from .scene import Scene
from .screens.backdrop import Backdrop
from .screens.base import Screen
from .screens.browser import Browser
from .screens.match import MatchScreen
from .screens.menu import JoinScreen, Menu, Message
from .screens.replay import ReplayScreen
from .screens.room import RoomScreen
from .visit import Visit
from .window import Window
from .xblast_scene import XBlastScene

FRAME_RATE = 60
_TOAST_SECONDS = 4


class App:
    def __init__(self, pack: Path | None = None, access: dict[str, Any] | None = None) -> None:
        self.window = Window()
        self.images = Images(pack)
        self.window.set_icon(self.images.numbered("explosion", BLACK_BOMB))
        controller.init()
        self.preferences = PreferencesFile(preferences_path())
        self.audio = Audio(self.preferences.values.muted)
        self.controls = Controls()
        self.form = Form(self.window, lambda: self.audio.play("click"))
        self.backdrop = Backdrop(self.images)
        self.scenes: dict[str, Scene] = {
            "xblast": XBlastScene(self.images),
            "candy": CandyScene(self.images),
        }
        self.game = "xblast"
        self.access = access or {}
        self.visit: Visit | None = None
        self.running = True
        self.screen: Screen = Menu(self)
        self._network = Network()
        self._showing: object = None
        self._toast = ("", 0.0)

    def show(self, screen: Screen) -> None:
        self.form.clear()
        self.screen = screen

    def tell(self, message: str) -> None:
        self._toast = (message, monotonic() + _TOAST_SECONDS)

    def go(
        self,
        address: str | None,
        players: int = 1,
        arrive: Callable[[Party], Coroutine[Any, Any, None]] | None = None,
        server_flags: tuple[str, ...] = (),
    ) -> None:
        """Visit a server, or with no address, one of our own."""
        names = [self.preferences.values.name, "Player 2"][:players]
        access = self.access if address else {}
        destination = Destination(
            address=address, names=names, access=access, server_flags=server_flags
        )
        self.visit, self._showing = Visit(self._network, destination, self.tell, arrive), None

    def play_locally(self, players: int) -> None:
        self.go(None, players, lambda party: party.create(self.game, private=True, bots=True))

    def try_map(self, path: Path) -> None:
        self.go(None, 1, Party.try_custom_level, ("--maps", str(path)))

    def play_replay(self, replay: Replay) -> None:
        self.show(ReplayScreen(self, replay))

    def go_home(self) -> None:
        visit, self.visit = self.visit, None
        if visit:
            visit.close()
        self.show(JoinScreen(self) if visit and not visit.is_local else Menu(self))

    def leave_room(self) -> None:
        if self.visit and not self.visit.is_local and not self.visit.reconnecting:
            self.visit.ask(self.visit.party.leave())
        else:
            self.go_home()

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            while self.running:
                self.frame(clock.tick(FRAME_RATE) / 1000)
        finally:
            self.close()

    def close(self) -> None:
        if self.visit:
            self.visit.close()
        self._network.close()
        pygame.mixer.quit()
        self.window.close()

    def frame(self, elapsed: float) -> None:
        for event in pygame.event.get():
            self._handle(event)
        self._network.deliver()
        if self.visit:
            self._follow(self.visit)
        picture, now = self.window.picture, monotonic()
        self.audio.loop(self.screen.tune)
        self.screen.draw(picture, now)
        self.form.draw(picture, elapsed)
        message, until = self._toast
        if self.visit and self.visit.reconnecting and not self.visit.failure:
            message, until = "The connection was lost. Reconnecting…", now
        if now <= until:
            area = Rect(130, 10, WIDTH - 260, 58)
            drawing.panel(picture, area, drawing.INK)
            drawing.paragraph(picture, message, area.inflate(-30, 0), 17, drawing.GOLD)
        self.window.show()

    def _follow(self, visit: Visit) -> None:
        """During a visit, its state alone decides the screen."""
        playback = visit.playback if visit.playback and visit.playback.current else None
        showing = visit.failure or playback or (visit.room.code if visit.room else visit.arrived)
        if showing == self._showing:
            return
        self._showing = showing
        if visit.failure:
            self.show(Message(self, "Sorry", str(visit.failure), "Back"))
        elif playback:
            self.show(MatchScreen(self, visit, playback))
        elif visit.room:
            self.show(RoomScreen(self, visit))
        elif visit.arrived:
            self.show(Browser(self, visit))
        else:
            address = visit.destination.address
            text = f"Connecting to {address}…" if address else "Setting up the game…"
            self.show(Message(self, "One moment", text, "Cancel"))

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        changes = self.controls.handle(event)
        self.screen.steer(changes)
        for each in (event, *menu_keys(event, changes)):
            if each.type == pygame.KEYDOWN and each.key == pygame.K_F11:
                self.window.toggle_full_screen()
            elif not self.form.handle(each) and each.type == pygame.KEYDOWN:
                self._press(each)

    def _press(self, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE:
            self.screen.back()
        elif event.key == pygame.K_m:
            self.preferences.update(muted=not self.preferences.values.muted)
            self.audio.mute(self.preferences.values.muted)
            self.tell("Sound is off." if self.preferences.values.muted else "Sound is on.")
        else:
            self.screen.press(event.key)
