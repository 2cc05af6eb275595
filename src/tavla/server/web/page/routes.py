"""Private routes for the page and its files, a copy of its settings, and links to share."""

import html
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse

from tavla.server.web.auth import keep_cookie
from tavla.server.web.dependencies import provided
from tavla.server.web.page.files import FOR_GOOD, ClientFiles
from tavla.server.web.page.origins import AddressesDep, asked_origin, link_for_others
from tavla.server.web.page.schemas import LinkView, Place, SettingsCopy, SettingsView
from tavla.server.web.page.site import SITE_PATH, SiteFiles

FilesDep = Annotated[ClientFiles, provided(ClientFiles)]
SiteDep = Annotated[SiteFiles, provided(SiteFiles)]

_SETTINGS_COOKIE = "tavla_settings_1"

router = APIRouter(prefix="/api")
file_router = APIRouter(include_in_schema=False)


@router.post("/link")
def link_to(place: Place, request: Request, addresses: AddressesDep) -> LinkView:
    """A link for other devices, and whether they can reach the server."""
    return link_for_others(request, addresses, place.route)


@router.post("/settings")
async def copy_settings(copy: SettingsCopy, request: Request, response: Response) -> SettingsView:
    """Keep the browser's settings in a cookie, or without any give those that are kept.

    Safari erases what a script has stored after seven days without a visit, but not this.
    """
    if text := copy.text or request.cookies.get(_SETTINGS_COOKIE):
        keep_cookie(request, response, _SETTINGS_COOKIE, text, path=request.url.path)
    return {"text": text}


@file_router.api_route("/", methods=["GET", "HEAD"])
@file_router.api_route("/index.html", methods=["GET", "HEAD"])
async def page(
    request: Request, files: FilesDep, site: SiteDep, addresses: AddressesDep
) -> Response:
    """The one page, which names the files of this version."""
    origin, size = asked_origin(request, addresses), site.size()
    return HTMLResponse(
        files.page(html.escape(origin), f'data-site-bytes="{size}"' if size else "")
    )


@file_router.api_route("/robots.txt", methods=["GET", "HEAD"])
async def robots() -> Response:
    """The page has no names: a crawler that runs it would have to fetch them from the API."""
    return PlainTextResponse("User-agent: *\nDisallow: /api/\n")


@file_router.api_route(SITE_PATH.removesuffix("/"), methods=["GET", "HEAD"])
async def site_folder() -> Response:
    """The site's addresses are relative, so its own must end in a slash."""
    return RedirectResponse(SITE_PATH)


@file_router.api_route(SITE_PATH + "{name:path}", methods=["GET", "HEAD"])
async def site_file(name: str, request: Request, site: SiteDep) -> Response:
    """A file of the static site, if that has been built."""
    return await site.response(name, request.scope)


@file_router.api_route("/client/{version}/{name:path}", methods=["GET", "HEAD"])
async def versioned_file(version: str, name: str, request: Request, files: FilesDep) -> Response:
    """A file of this version. Those of another are gone, but a page left open draws the logo."""
    if version != files.version and name != "icon.svg":
        raise HTTPException(HTTPStatus.NOT_FOUND)
    if name == "index.html":  # the page that the browser keeps
        return HTMLResponse(files.page("", "data-kept"), headers=FOR_GOOD)
    return _file(name, request, files, FOR_GOOD)


@file_router.api_route("/{name:path}", methods=["GET", "HEAD"])
async def current_file(name: str, request: Request, files: FilesDep) -> Response:
    """A file at an address that outlasts upgrades, as the worker, manifest and icons need."""
    return _file(name, request, files, {})


def _file(name: str, request: Request, files: ClientFiles, headers: dict[str, str]) -> Response:
    if name not in files:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    compressed = "gzip" in request.headers.get("accept-encoding", "") and "icons/" not in name
    content, media_type = files.content(name, compressed=compressed)
    encoding = {"content-encoding": "gzip"} if compressed else {}
    return Response(content, headers=headers | encoding, media_type=media_type)
