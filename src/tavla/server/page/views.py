"""Builds the JSON of a link."""

import segno

from tavla.server.page.schemas import LinkView


def link_view(url: str, *, loopback_only: bool = False) -> LinkView:
    """A link with its QR code."""
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "qr": rows, "loopback_only": loopback_only}
