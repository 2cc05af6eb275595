"""The routes of collections, as the server has them."""

from tavla.device.core import IDENTITY, Device
from tavla.device.routing import Routes
from tavla.device.study.search import DeviceSearcher
from tavla.device.study.service import Study
from tavla.study.collecting import collect
from tavla.study.schemas.collections import (
    Collecting,
    CollectionHead,
    CollectionView,
    Naming,
    Number,
    Offset,
)
from tavla.study.schemas.progress import Limit
from tavla.study.store import collections

routes = Routes()


@routes("POST /api/collections")
async def add_collection(device: Device, body: Collecting) -> CollectionHead:
    """Keep a search's result."""
    return await collect(device.part(DeviceSearcher), body)


@routes("GET /api/collections")
async def list_collections(device: Device) -> list[CollectionHead]:
    """Her named collections, the latest first."""
    return await device.part(Study).read(lambda c: collections.named(c, IDENTITY))


@routes("GET /api/collections/{collection_id}")
async def read_collection(
    device: Device, collection_id: str, limit: Limit, offset: Offset = 0
) -> CollectionView:
    """A collection with some of its positions."""
    await (study := device.part(Study)).drop_deleted()
    return await study.read(lambda c: collections.view(c, IDENTITY, collection_id, limit, offset))


@routes("PATCH /api/collections/{collection_id}")
async def rename_collection(device: Device, collection_id: str, body: Naming) -> None:
    """Give a collection a name, or another."""
    study = device.part(Study)
    await study.write(lambda c: collections.rename(c, IDENTITY, collection_id, body.name))


@routes("DELETE /api/collections/{collection_id}")
async def delete_collection(device: Device, collection_id: str) -> None:
    """Delete a collection and its round."""
    await device.part(Study).write(lambda c: collections.remove(c, IDENTITY, collection_id))


@routes("DELETE /api/collections/{collection_id}/positions/{number}")
async def remove_position(device: Device, collection_id: str, number: Number) -> None:
    """Take a position out of a collection, if it is there."""
    study = device.part(Study)
    await study.write(lambda c: collections.remove_position(c, IDENTITY, collection_id, number))
