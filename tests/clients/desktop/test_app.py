import pygame

from tests.support.window import activate, key_event, press, run_until, showing
from xblast_clients.desktop.screens.browser import Browser
from xblast_clients.desktop.screens.match import MatchScreen
from xblast_clients.desktop.screens.menu import JoinScreen, Menu, Message
from xblast_clients.desktop.screens.room import RoomScreen


def test_two_players_play_locally_to_the_result_and_a_rematch(app, monkeypatch):
    monkeypatch.setenv("XBLAST_MAX_PER_ADDRESS", "1")  # It must not reach the child.
    activate(app, "Two players on this keyboard")
    showing(app, RoomScreen)
    visit = app.visit
    visit.ask(visit.party.leader.configure(length=30, speed=3))
    run_until(app, lambda: visit.room.length == 30)
    activate(app, "ready")
    screen = showing(app, MatchScreen)
    first = visit.playback
    for name in ("d", "UP"):
        pygame.event.post(key_event(name))
    run_until(app, lambda: screen.result)
    mine = [first.current.view.players[seat] for seat in visit.seats]
    assert [player.facing for player in mine] == [1, 0]
    activate(app, "rematch")
    run_until(app, lambda: visit.playback is not first)
    press(app, "ESCAPE")
    activate(app, "Leave")
    assert isinstance(app.screen, Menu)


def test_mouse_works_in_a_resized_window(app):
    app.window._window.size = (480, 688)
    app.frame(0.016)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=(240, 172 + 427 // 2), button=1))
        app.frame(0.016)
    showing(app, JoinScreen)
    press(app, "ESCAPE")
    assert isinstance(app.screen, Menu)


def test_joining_a_server_chatting_and_going_back(app, server):
    app.preferences.update(address=server.address, name="Zoé")
    activate(app, "Join a server")
    activate(app, "Connect")
    showing(app, Browser)
    activate(app, "Create a private room")
    showing(app, RoomScreen)
    app.form.focus = "chat"
    app.frame(0.016)
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="<b>hm</b>"))
    press(app, "m", "RETURN")
    run_until(app, lambda: app.visit.chat)
    assert (app.visit.chat[0][1].name, app.visit.chat[0][1].text) == ("Zoé", "<b>hm</b>")
    assert not app.preferences.values.muted
    press(app, "ESCAPE")
    showing(app, Browser)


def test_unreachable_server_says_what_to_do(app, server):
    server.stop()
    app.go(server.address)
    run_until(app, lambda: app.visit.failure)
    assert "Check the address" in showing(app, Message).text
