"""A PostgreSQL server of the tests' own, on a free loopback port."""

import functools
import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tavla.server.db.connect import open_database

from support.hosting import free_port


def find_postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    program = shutil.which("pg_ctl", path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    return program and Path(program).parent


class Postgres:
    def __init__(self, programs):
        self.programs, self.numbers = programs, itertools.count()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.port = free_port()

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="tavla-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "--username=tavla", "--auth=trust", "--no-sync", "--encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F"  # no test cuts the power
        self.run("pg_ctl", "start", "--wait", "--log", f"{self.folder}/log", "-o", options)

    def stop(self):
        """As a crash does: it has to recover when it starts again."""
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name):
        return f"postgresql://tavla@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        name = f"club{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self):
        """Copying a database is quicker than migrating one."""
        return self.new_database(self._migrated)

    @functools.cached_property
    def _migrated(self):
        open_database(url := self.new_database()).dispose()
        return url.rpartition("/")[2]
