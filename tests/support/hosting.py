"""What stands around a server: its owner's desktop, a home network, and a TLS proxy."""

import contextlib
import os
import re
import secrets
import socket
import subprocess
from pathlib import Path

from support.command import TAVLA
from support.server import ServerProcess, eventually

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
_ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
}
import %s
"""


class Desktop(ServerProcess):
    """`tavla` without a command. `link` is what it opens the browser with."""

    def __init__(self, database, command=TAVLA, **options):
        super().__init__(database, env=os.environ | {"BROWSER": "true"}, **options)
        self.command = command

    def start(self):
        super().start()
        lines = iter(self.process.stdout.readline, "")
        self.link, self.key = next(
            found.groups() for line in lines if (found := re.search(r"(\S+/start/(\S+))", line))
        )
        return self


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def two_machines(*addresses):
    """Two network namespaces on one cable. For each, the words that run a command in it."""

    def ip(command):
        subprocess.run(["ip", *command.split()], check=True)

    names = [f"tavla-{secrets.token_hex(4)}" for _ in addresses]
    with contextlib.ExitStack() as stack:
        for name in names:
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {names[0]} link add eth0 type veth peer name eth0 netns {names[1]}")
        for name, address in zip(names, addresses, strict=True):
            for command in (
                f"addr add {address}/24 dev eth0",
                "link set eth0 up",
                "link set lo up",
            ):
                ip(f"-n {name} {command}")
        yield [("ip", "netns", "exec", name) for name in names]


@contextlib.contextmanager
def caddy(folder, domain, server):
    """The Caddyfile of `deploy/`, on loopback with a certificate of its own. Gives its URL."""
    port = free_port()
    (folder / "Caddyfile").write_text(_ON_LOOPBACK % CADDYFILE)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    site = {"TAVLA_DOMAIN": f"{domain}:{port}", "TAVLA_UPSTREAM": f"127.0.0.1:{server.port}"}
    environment = {"PATH": os.environ["PATH"], **homes, **site}
    with (
        (log := folder / "caddy.log").open("w") as errors,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=errors) as process,
    ):
        try:
            eventually(lambda: "certificate obtained" in log.read_text() and is_listening(port), 30)
            yield f"https://{domain}:{port}"
        finally:
            process.kill()
