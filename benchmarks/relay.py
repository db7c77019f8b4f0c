"""The load benchmark's yardstick: a bare FastAPI relay of each message to a table's sockets."""

import socket
from collections import defaultdict
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

app = FastAPI()
tables: defaultdict[str, list[WebSocket]] = defaultdict(list)


@app.websocket("/api/tables/{table}/socket")
async def relay(websocket: WebSocket, table: str) -> None:
    await websocket.accept()
    tables[table].append(websocket)
    with suppress(WebSocketDisconnect):
        while True:
            message = await websocket.receive_text()
            for listener in tables[table]:
                await listener.send_text(message)


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        print(listener.getsockname()[1], flush=True)
        config = uvicorn.Config(app, log_level="error", ws_per_message_deflate=False)
        uvicorn.Server(config).run([listener])
