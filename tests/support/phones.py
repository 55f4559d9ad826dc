"""Guests at a game's table, and the host's say over them."""

import re


def guest_of(host, person, kind="join", player=None):
    guest = person()
    guest.get(host.link(kind))
    if player is not None:
        guest.post("who", player=player)
    return guest


def remove_newest(host):
    """Remove the phone that came last. Returns its id."""
    phone = re.findall(r'id="phone-(\d+)"', host.get("invite").text)[-1]
    host.post("invite/remove", phone=phone)
    return phone


def code_of(host):
    return re.search(r'id="code">([^<]+)', host.get("invite").text)[1]


def tv_code_of(host):
    return re.search(r'id="tv-code">([^<]+)', host.get("invite").text)[1]
