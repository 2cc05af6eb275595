"""The routes of lobby."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1")
private_router = APIRouter(prefix="/api")
