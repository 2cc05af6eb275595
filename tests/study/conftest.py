import pytest
import sqlalchemy as sa

from tavla.study.store.schema import metadata


@pytest.fixture
def connection(location):
    """A transaction in a new database of each kind, as a host without a server has it."""
    database = sa.create_engine(location.replace("postgresql:", "postgresql+psycopg:"))
    with database.begin() as connection:
        metadata.create_all(connection)
        yield connection
    database.dispose()
