"""The address at which phones on the home network can reach this machine."""

from ipaddress import IPv4Address, ip_network

import ifaddr

# Containers, virtual machines and VPNs have private addresses that a phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "hyper-v", "vmware", "vpn", "tailscale", "wireguard")
_LIKELIEST_FIRST = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

EVERY_ADDRESS = ("0.0.0.0", "::", "")


def home_address(adapters: list[tuple[str, str]]) -> str:
    """The likeliest of these (adapter name, IPv4 address) pairs."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, list[bool]]:
        name, address = adapter[0].lower(), IPv4Address(adapter[1])
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        return virtual, [address not in network for network in _LIKELIEST_FIRST]

    usable = [
        (name, text)
        for name, text in adapters
        if not (IPv4Address(text).is_loopback or IPv4Address(text).is_link_local)
    ]
    return min(usable, key=unlikeliness)[1] if usable else "127.0.0.1"


def phone_url(host: str, port: int) -> str:
    """Looked up on each call, because a laptop changes networks while the server runs."""
    if host in EVERY_ADDRESS:
        host = home_address(
            [
                (adapter.nice_name, ip.ip)
                for adapter in ifaddr.get_adapters()
                for ip in adapter.ips
                if isinstance(ip.ip, str)
            ]
        )
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
