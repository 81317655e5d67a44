"""A visitor without a browser: it speaks Streamlit's websocket protocol, so that many fit on one
machine and the figures are the server's alone."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from .harness import Server

_DONE = ForwardMsg.FINISHED_SUCCESSFULLY  # a run that goes to another page ends otherwise


@dataclass
class Visitor:
    socket: ClientConnection
    errors: int = 0
    to_picture: list[float] = field(default_factory=list)  # seconds, for each page opened

    async def open(self, address: str) -> float:
        """Seconds until the page at `address` has run to its end."""
        path, _, query = address.partition("?")
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = path.strip("/"), query
        start, has_picture = time.perf_counter(), False
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind = message.delta.new_element.WhichOneof("type")
            part = message.delta.new_element.bidi_component
            is_board = part.component_name == "board" and len(part.bytes) > 1  # a draft or a sheet
            if (is_board or kind == "plotly_chart") and not has_picture:
                has_picture = True
                self.to_picture.append(time.perf_counter() - start)
            self.errors += kind == "exception"
            if message.WhichOneof("type") == "script_finished" and message.script_finished == _DONE:
                self.errors += not has_picture
                return time.perf_counter() - start


@asynccontextmanager
async def visitor(server: Server) -> AsyncIterator[Visitor]:
    address = f"ws://127.0.0.1:{server.port}{server.base}/_stcore/stream"
    async with connect(
        address, max_size=None, open_timeout=120, ping_interval=None, proxy=None
    ) as socket:
        yield Visitor(socket)
