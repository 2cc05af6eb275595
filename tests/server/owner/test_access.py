"""Who is the owner after a plain start, and the public address. The network has a browser test."""

import socket
from collections import namedtuple

import psutil
import pytest

from tavla.server.common import urls

from support.accounts import Owner
from support.hosting import Desktop
from support.server import Client, Server, code

ACCESS = "/api/owner/access"


def claim(client, key):
    return client.request("POST", "/api/owner/browser", json={"key": key}).json()["is_owner"]


def change(client, **body):
    return client.request("POST", ACCESS, json=body)


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("desktop") / "tavla.db") as running:
        assert claim(running, running.key)
        yield running


def test_only_the_first_browser_with_the_link_can_open_the_server(desktop):
    late, by_proxy = desktop.stranger(), desktop.stranger("192.0.2.7")
    assert (claim(late, desktop.key), claim(by_proxy, "")) == (False, False)
    for visitor in (late, by_proxy, Client(desktop, None)):
        for body in ({"network": True}, {"public_url": "https://tavla.example"}, {}):
            for key in ("", desktop.key):
                assert code(change(visitor, key=key, **body)) == (403, "not_owner")
    assert code(change(late, key=desktop.token, network=True)) == (403, "not_owner")
    assert (change(desktop).json()["network"], claim(desktop, desktop.key)) == ([], True)
    sockets = psutil.Process(desktop.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Laptop.tail1234.ts.net/ ", "https://laptop.tail1234.ts.net"),
        ("HTTPS://tavla.KULÜP.example:443", "https://tavla.xn--kulp-2ra.example"),
        ("http://kırık.example:8000/#", "http://xn--krk-juab.example:8000"),
    ],
)
def test_the_public_address_is_answered_to_and_given_out_until_it_is_removed(desktop, typed, url):
    def as_proxy():
        return desktop.plain.get("/", headers={"host": url.partition("//")[2], "origin": url})

    assert change(desktop, public_url=typed).json()["public_link"] == url
    assert desktop.http.post("/api/link", json={"route": "#/x"}).json()["url"] == f"{url}/#/x"
    assert f'content="{url}/icons/preview.jpg"' in as_proxy().text
    assert change(desktop, public_url="").json()["public_link"] is None
    assert code(as_proxy()) == (403, "foreign_host")


@pytest.mark.parametrize(
    "typed",
    [
        *("tavla.example/club", "htps://a.example", 'a"><b.example', "a b", "\a", "a" * 3000),
        *("hello", "mybox,ts,net", "me@gmail.com", "http://127.0.0.1:8565", "192.168.1.2:8565"),
    ],
    ids=lambda typed: repr(typed[:20]),
)
def test_what_is_no_address_is_refused(desktop, typed):
    assert code(change(desktop, public_url=typed)) == (400, "public_url")


def test_the_address_outlasts_a_restart_and_a_flag_goes_before_it(tmp_path):
    with Server(tmp_path / "tavla.db") as server:
        Owner(server).do("access", public_url="one.example")
    with Server(tmp_path / "tavla.db") as server:
        assert Owner(server).do("access")["public_link"] == "https://one.example"
    with Server(tmp_path / "tavla.db", settings={"public_url": "https://two.example"}) as server:
        assert Owner(server).do("access")["public_link"] == "https://two.example"
        assert code(Owner(server).post("access", public_url="")) == (400, "set_at_start")


@pytest.mark.parametrize(
    ("interfaces", "opened"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "ppp0": "8.8.8.8"}, []),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, ["10.0.0.7"]),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.1.1.9"}, ["10.1.1.9", "192.168.56.1"]),
        ({"vEthernet (External)": "192.168.1.5"}, ["192.168.1.5"]),
    ],
)
def test_only_the_home_network_is_opened(monkeypatch, interfaces, opened):
    entry, state = namedtuple("Entry", "family address"), namedtuple("State", "isup")
    entries = {name: [entry(socket.AF_INET, host)] for name, host in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(entries, state(isup=True)))
    assert urls.home_addresses() == opened
