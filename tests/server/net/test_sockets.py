import socket

from xblast_server.net.sockets import listen


def test_machine_without_ipv6_listens_on_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    (listener,) = listen("", 0, "--port")
    with listener:
        assert listener.family == socket.AF_INET
