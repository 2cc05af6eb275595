"""The one `MetaData` to which every table belongs."""

from tavla.study.store.schema import metadata

__all__ = ["metadata"]
