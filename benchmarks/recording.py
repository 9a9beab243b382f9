"""Record what Chromium sends while a student uses the app, and send it again without a browser.

Nothing here knows what the pages ask for, so the load cannot drift from the product.
"""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import websockets
from playwright.sync_api import Browser, Page, Request, WebSocket
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

# A student is a generator: it does something in the page, and yields the seconds until the next.
Student = Callable[[Page], Iterator[float]]

TOKENS = ("move", "visit")  # made afresh for each session, and quoted back by the browser
CHECKED = ("step", "question", "answers")
QUIET_SECONDS = 0.12  # longer than the page waits before it asks for anything
CONNECTIONS = 6  # that a browser opens to one host
PATIENCE = 20.0


@dataclass
class Screen:
    """What the server's replies have said so far."""

    tokens: dict[str, str] = field(default_factory=dict)
    shown: dict[str, Any] = field(default_factory=dict)

    def take(self, frame: bytes) -> bool:
        """Whether it ends the reply."""
        reply = ForwardMsg.FromString(frame)
        element = reply.delta.new_element
        if element.HasField("exception"):
            raise ValueError(element.exception.message)
        if element.bidi_component.component_name in ("stage", "practice", "storeWork"):
            data = json.loads(element.bidi_component.json)[0]
            self.tokens |= {name: data[name] for name in TOKENS if name in data}
            self.shown = {name: data[name] for name in CHECKED if name in data} or self.shown
        ended = reply.HasField("script_finished")
        return ended and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


@dataclass
class Message:
    frame: bytes
    tokens: dict[str, str]  # as they stood when it was sent
    shown: dict[str, Any] | None = None  # by its reply, unless the next message cut that short


@dataclass
class Action:
    messages: list[Message] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    downloaded: int = 0  # bytes, with headers
    pause: float = 0.0


def record(browser: Browser, address: str, path: str, student: Student) -> list[Action]:
    """A visit with an empty cache. The first action is the arrival."""
    actions, screen = [Action()], Screen()
    last_traffic = time.monotonic()
    awaited: Message | None = None
    requests: list[tuple[Action, Request]] = []

    def sent(frame: Any) -> None:
        nonlocal awaited, last_traffic
        if BackMsg.FromString(frame).HasField("rerun_script"):
            awaited, last_traffic = Message(frame, dict(screen.tokens)), time.monotonic()
            actions[-1].messages.append(awaited)

    def received(frame: Any) -> None:
        nonlocal awaited, last_traffic
        last_traffic = time.monotonic()
        actions[-1].downloaded += len(frame)
        if screen.take(frame) and awaited:
            awaited.shown, awaited = screen.shown, None

    def connected(socket: WebSocket) -> None:
        socket.on("framesent", sent)
        socket.on("framereceived", received)

    def settle() -> None:
        give_up = time.monotonic() + PATIENCE
        page.wait_for_timeout(QUIET_SECONDS * 1000)
        while awaited or time.monotonic() < last_traffic + QUIET_SECONDS:
            assert time.monotonic() < give_up, f"{path} does not settle"
            page.wait_for_timeout(30)

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.on("websocket", connected)
        page.on("requestfinished", lambda request: requests.append((actions[-1], request)))
        page.goto(address + path)
        for pause in student(page):
            settle()
            actions[-1].pause = pause
            actions.append(Action())
        for action, request in requests:
            if request.url.startswith(address):
                sizes = request.sizes()
                action.files.append(urlsplit(request.url).path)
                action.downloaded += sizes["responseBodySize"] + sizes["responseHeadersSize"]
    return actions[:-1]


class Replay:
    """One session. A reply that differs from the recorded one raises ValueError."""

    def __init__(self, socket: websockets.ClientConnection) -> None:
        self.socket, self.screen = socket, Screen()

    async def send(self, message: Message) -> float:
        """The seconds until the whole reply has come."""
        frame = message.frame
        for name, recorded in message.tokens.items():  # each kind has one length, so bytes will do
            frame = frame.replace(recorded.encode(), self.screen.tokens[name].encode())
        start = time.monotonic()
        await self.socket.send(frame)
        async with asyncio.timeout(PATIENCE):
            while not self.screen.take(await self.socket.recv(decode=False)):
                pass
        if message.shown not in (None, self.screen.shown):
            raise ValueError(f"The reply shows {self.screen.shown}, not {message.shown}.")
        return time.monotonic() - start


def connect(address: str) -> websockets.connect:
    url = f"{address.replace('http', 'ws')}/_stcore/stream"
    return websockets.connect(
        url, max_size=None, proxy=None, open_timeout=PATIENCE, ping_interval=None
    )


async def fetch(address: str, files: list[str]) -> None:
    """Plain sockets, since an HTTP client would cost more than the server that it measures."""
    host, waiting = urlsplit(address), files[::-1]

    async def connection() -> None:
        reader, writer = await asyncio.open_connection(host.hostname, host.port, limit=2**20)
        try:
            while waiting:
                path = waiting.pop()
                request = f"GET {path} HTTP/1.1\r\nHost: {host.netloc}\r\nAccept-Encoding: gzip"
                writer.write(f"{request}\r\n\r\n".encode())
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                if head.split()[1] != b"200" and "/_stcore/" not in path:
                    raise ValueError(f"{path}: {head!r}")
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        finally:
            writer.close()
            with suppress(OSError):
                await writer.wait_closed()

    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*(connection() for _ in files[:CONNECTIONS]))
