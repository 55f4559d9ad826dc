"""The address and the QR code that the server shows, on laptops with many adapters."""

import re

import click
import ifaddr
import pytest
from click.testing import CliRunner

from scorekeeper.cli.terminal import announce
from tests.support.terminals import DARK, LIGHT, scan


@pytest.fixture
def greet(monkeypatch):
    def adapter(text):
        name, address, prefix = re.fullmatch(r"(.*) (\S+)/(\d+)", text).groups()
        ip = (address, 0, 0) if ":" in address else address
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), name)])

    def greet(*adapters, host="0.0.0.0", public_url=None, charset="utf-8"):
        found = [adapter(text) for text in ("lo 127.0.0.1/8", "lo ::1/128", *adapters)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        command = click.Command("greet", callback=lambda: announce(host, 8010, public_url, None))
        return CliRunner(charset=charset).invoke(command, catch_exceptions=False).stdout

    return greet


def hosts(greeting):
    return re.findall(r"http://(\S+):8010", greeting)


@pytest.mark.parametrize(
    ("other", "home"),
    [
        ("docker0 172.17.0.1/16", "wlan0 10.0.0.7/24"),
        ("bridge100 192.168.64.1/24", "en0 10.0.0.7/24"),
        ("vnic0 10.211.55.2/24", "en0 172.20.10.2/28"),
        ("lxdbr0 10.20.30.1/24", "wlp3s0 172.20.10.2/28"),
        ("waydroid0 192.168.240.1/24", "enp0s1 192.168.1.9/24"),
        ("NordLynx Tunnel 10.5.0.2/16", "Intel(R) Wi-Fi 6 AX201 10.0.0.7/24"),
        ("VirtualBox Host-Only Ethernet Adapter 192.168.56.1/24", "Realtek GbE 10.0.0.7/24"),
        ("office 192.168.200.6/24", "wlan0 10.0.0.7/24"),
        ("office 192.168.200.6/32", "bond0 10.0.0.7/24"),
        ("lab 192.168.200.1/24", "bond0 10.0.0.7/24"),
        ("eth0 192.168.5.9/24", "wlan0 10.0.0.7/24"),
        ("tun0 10.8.0.6/24", "wlan0 10.42.0.1/24"),
    ],
)
def test_the_home_networks_address_comes_first_and_the_other_is_offered(greet, other, home):
    assert hosts(greet(other, home)) == re.findall(r"(\S+)/", f"{home} {other}")


def test_the_address_is_one_that_the_server_listens_on(greet):
    adapters = ("wlan0 192.168.1.9/24", "wlan0 fe80::9/64", "wlan0 fd00::9/64")
    assert hosts(greet(*adapters)) == ["192.168.1.9"]
    assert hosts(greet(*adapters, host="::")) == ["[fd00::9]"]
    assert hosts(greet(*adapters[:2], host="::")) == ["[::1]"]
    assert hosts(greet(*adapters, host="10.0.0.7")) == ["10.0.0.7"]
    assert hosts(greet(*adapters, "eth0 10.0.0.7/8", public_url="http://cards:8010")) == ["cards"]


def test_with_no_network_it_says_that_phones_cannot_come(greet):
    assert "127.0.0.1:8010\nOnly this computer" in greet("eth0 169.254.3.3/16")


@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_the_code_can_be_read_on_any_terminal(greet, theme, charset):
    greeting = greet("wlan0 192.168.1.9/24", charset=charset)
    assert scan(greeting, theme) == "http://192.168.1.9:8010"
