"""The samples of what each release stored."""

import shutil
from pathlib import Path

import alembic.command
import alembic.config
import pytest
import sqlalchemy as sa

RELEASED = Path(__file__).parents[1] / "released"


def releases_with(name):
    """Run a test for each release's folder that has this file."""
    releases = sorted(RELEASED.iterdir())
    folders = [folder for folder in releases if (folder / name).exists()]
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda path: path.name)


def as_released(version, location, folder, *changes):
    """Fill a database with a release's sample, at its revision, after some statements on it."""
    sample = shutil.copy(RELEASED / version / "tavla.sqlite3", folder / "sample")
    url = location.replace("postgresql:", "postgresql+psycopg:")
    old, new = (
        sa.create_engine(one, poolclass=sa.NullPool) for one in (f"sqlite:///{sample}", url)
    )
    with old.begin() as source, new.begin() as target:
        if target.dialect.name == "postgresql":  # the fixture's is migrated already
            target.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        for change in changes:
            assert source.exec_driver_sql(change).rowcount
        config = alembic.config.Config(attributes={"connection": target})
        config.set_main_option("script_location", "tavla.server.db:migrations")
        alembic.command.upgrade(config, source.scalar(sa.text("SELECT * FROM alembic_version")))
        (schema := sa.MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
        for part in schema.sorted_tables:
            if found := source.execute(part.select()).mappings().all():
                target.execute(part.insert(), found)
