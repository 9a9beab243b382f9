"""Additions to Streamlit's web server: compressed scripts, and bounds on visitors and uploads."""

import asyncio
import gc
import gzip
import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from id3core.data.limits import MEGABYTE
from id3core.errors import UserError
from pages.server import limits, memory, streamlit_internals

UPLOAD_PATIENCE = 60  # seconds that an upload waits for memory to come free
UPLOAD_COPIES = 3  # a file as it arrives, as it is kept, and as a table
NO_ROOM = "ID3 Lab is full just now. This page tries again every ten seconds."


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    try:
        limits.allow_sockets(limits.of_host().sessions)
    except UserError as error:
        logging.getLogger(__name__).error("ID3 Lab cannot start. %s", error)
        os._exit(1)  # the server would wrap any exception in a traceback
    streamlit_internals.never_ask_for_own_address()
    # The libraries are here to stay. Left in the collector's care, they would pause every student.
    for module in ("pages.shared.frame", "id3core.render.scene"):
        import_module(module)
    gc.freeze()
    yield


class CompressedScripts:
    """Streamlit sends its scripts as they are. Their names hold a hash, so compress each once."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.ready = LRUCache[str, Response](16 * MEGABYTE, lambda response: len(response.body))
        self.compressing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if scope.get("method") == "GET" and "/static/" in path and path.endswith((".js", ".css")):
            headers = Headers(scope=scope)
            if "gzip" in headers.get("accept-encoding", "") and "range" not in headers:
                response = self.ready.get(path) or await self._compressed(scope)
                return await response(scope, receive, send)
        return await self.app(scope, receive, send)

    async def _compressed(self, scope: Scope) -> Response:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        async def never_leaves() -> Message:
            # The file stops short for a visitor who leaves, and this copy is for everybody.
            return await asyncio.Future()

        path = scope["path"]
        async with self.compressing:  # a class arrives all at once
            if path in self.ready:
                return self.ready[path]
            await self.app(scope, never_leaves, keep)
            status, headers = messages[0]["status"], MutableHeaders(raw=messages[0]["headers"])
            body = b"".join(message.get("body", b"") for message in messages[1:])
            lasting = "immutable" in headers.get("cache-control", "")
            if status != 200 or not lasting or "content-encoding" in headers:
                return Response(body, status, headers)
            if "/static/css/index." in path:
                body = _with_icons_on_demand(body)
            kept = {name: headers[name] for name in ("content-type", "cache-control")}
            self.ready[path] = Response(
                await asyncio.to_thread(gzip.compress, body, 6),
                headers=kept | {"content-encoding": "gzip", "vary": "Accept-Encoding"},
            )
            return self.ready[path]


def _with_icons_on_demand(styles: bytes) -> bytes:
    """Streamlit fetches its icon font at once, by asking for a space in it. Say that it has none.

    A font with no space sits too high on the line, so icons get the whole font by another name.
    The arrows go here too, as the app's own styles arrive after the first icon has been drawn.
    """
    faces = (
        rb"@font-face{font-family:Material Symbols Rounded;unicode-range:U+21-7E;\1"
        rb"@font-face{font-family:Icons;\1span[data-testid=stIconMaterial]{font-family:Icons}"
    )
    styles = re.sub(rb"@font-face\{font-family:Material Symbols Rounded;([^}]*\})", faces, styles)
    return styles + Path(__file__).with_name("arrows.css").read_bytes()


class BoundedUploads:
    """An upload waits until there is memory for it. The page has already named the size limit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.arriving = 0  # bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await self.app(scope, receive, send)
        most = limits.of_host().upload_mb
        allowed = (most + 1) * 2**20  # as the browser counts, with room for the form around it
        size = int(Headers(scope=scope).get("content-length", allowed))
        if size > allowed:
            refusal = PlainTextResponse(f"The limit for a file is {most} MB.", 413)
            return await refusal(scope, receive, send)
        for _ in range(UPLOAD_PATIENCE):
            # A small file costs less than the visit itself, so it is always let in.
            if size < MEGABYTE or not memory.is_full(UPLOAD_COPIES * (self.arriving + size)):
                self.arriving += size
                try:
                    return await self.app(scope, receive, send)
                finally:
                    self.arriving -= size
            await asyncio.sleep(1)
        return await PlainTextResponse(memory.FULL, 503)(scope, receive, send)


class BoundedSessions:
    """Past the limit a newcomer waits at the door, so that those inside are not slowed."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.open = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        full = self.open >= limits.of_host().sessions
        if scope["type"] == "websocket":
            if full:  # the page goes on trying
                return await send({"type": "websocket.close"})
            self.open += 1
            try:
                return await self.app(scope, receive, send)
            finally:
                self.open -= 1
        if full and "text/html" in Headers(scope=scope).get("accept", ""):
            refusal = PlainTextResponse(NO_ROOM, 503, {"refresh": "10", "retry-after": "10"})
            return await refusal(scope, receive, send)
        return await self.app(scope, receive, send)


MIDDLEWARE = [Middleware(each) for each in (CompressedScripts, BoundedSessions, BoundedUploads)]
