"""The routes of owner."""

from fastapi import APIRouter

private_router = APIRouter(prefix="/api")
