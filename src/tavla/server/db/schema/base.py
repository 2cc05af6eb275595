"""The one `MetaData` to which every table belongs."""

import sqlalchemy as sa

metadata = sa.MetaData()
