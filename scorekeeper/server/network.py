"""The addresses at which phones on the home network can reach this machine."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network

import ifaddr

# Adapters' names on Linux and macOS, and their descriptions on Windows. Containers, virtual
# machines and VPNs have private addresses that a phone cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|incus|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic"
    r"|waydroid|wg|zt)|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wireguard"
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
_WIRED = re.compile(r"^(en|eth|br\d)|ethernet|gbe")
_LIKELIEST_FIRST = [
    ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "fc00::/7")
]

# The version of IP on which each of these hosts listens, at every address.
_EVERY_ADDRESS = {"": 4, "0.0.0.0": 4, "::": 6}
_LOOPBACK = {4: "127.0.0.1", 6: "::1"}


def is_loopback(host: str) -> bool:
    try:
        return ip_interface(host).ip.is_loopback
    except ValueError:
        return host.lower() == "localhost"


def phone_hosts(host: str) -> list[str]:
    """Where a server on `host` can be reached, the likeliest to work from a phone first."""
    if host not in _EVERY_ADDRESS:
        return [host]
    version = _EVERY_ADDRESS[host]
    usable = [
        (name, address)
        for name, address in _addresses()
        if address.version == version and not (address.ip.is_loopback or address.ip.is_link_local)
    ]
    usable.sort(key=lambda found: _unlikeliness(*found))
    return list(dict.fromkeys(str(address.ip) for _, address in usable)) or [_LOOPBACK[version]]


def phone_url(host: str, port: int) -> str:
    """Looked up on each call, because a laptop changes networks while the server runs."""
    host = phone_hosts(host)[0]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _addresses() -> Iterable[tuple[str, IPv4Interface | IPv6Interface]]:
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            text = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            yield adapter.nice_name.lower(), ip_interface(f"{text}/{ip.network_prefix}")


def _unlikeliness(name: str, address: IPv4Interface | IPv6Interface) -> list[bool]:
    """No list of names is complete, so the address's place in its network counts too."""
    return [
        bool(_VIRTUAL.search(name)),
        not (_WIRELESS.search(name) or _WIRED.search(name)),
        # A tunnel's network has no room for a phone.
        address.network.num_addresses <= 4,
        # At home the router has the first address. On a virtual bridge, this machine has it.
        int(address.ip) == int(address.network.network_address) + 1,
        not _WIRELESS.search(name),
        *(address.ip not in network for network in _LIKELIEST_FIRST),
    ]
