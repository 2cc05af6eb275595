"""Behind the compose file's proxy, each visitor's own address counts for the limits."""

import ipaddress
from pathlib import Path

import pytest
import yaml
from starlette.requests import HTTPConnection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tavla.server.common.settings import Settings
from tavla.server.web.auth import address_of

from support.loop import run_async

COMPOSE = Path(__file__).parents[3] / "deploy" / "compose.yaml"


@pytest.mark.parametrize("family", ["IPv4", "IPv6"])
def test_ipv6_visitors_are_told_apart_by_household(family):
    compose = yaml.safe_load(COMPOSE.read_text("utf-8"))
    network = compose["networks"]["default"]
    assert network["enable_ipv6"]
    subnet = network["ipam"]["config"][0]["subnet"] if family == "IPv6" else "172.18.0.0/16"
    proxy, counted = str(ipaddress.ip_network(subnet)[2]), []
    trusted = compose["services"]["tavla"]["environment"]["TAVLA_TRUSTED_PROXIES"]

    async def app(scope, *_):
        counted.append(address_of(HTTPConnection(scope)))

    server = ProxyHeadersMiddleware(app, Settings(trusted_proxies=trusted).trusted_proxies)
    for visitor in (b"2001:db8:0:1::5", b"2001:db8:0:1:a::6", b"2001:db8:0:2::5", b"192.0.2.1"):
        scope = {"type": "http", "client": (proxy, 1), "headers": [(b"x-forwarded-for", visitor)]}
        run_async(server(scope, None, None))
    assert [counted.index(address) for address in counted] == [0, 0, 2, 3]
