"""The routes of talk."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1")
private_router = APIRouter(prefix="/api")
