"""Keep a real Home Assistant off the network, which it uses even when nothing is configured."""

import asyncio
import fcntl
import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"

# From linux/sockios.h and linux/if.h.
SIOCSIFFLAGS = 0x8914
IFF_UP = 0x1


def isolate() -> None:
    """Move this thread, and all it starts later, to a network with only a loopback interface.

    Sockets that are already open stay on the machine's own network. A user other than root needs
    a process with no other thread, and a system that allows user namespaces. Where that fails, it
    says so and carries on.
    """
    if sys.platform == "linux":
        if os.geteuid() == 0:
            _enter(os.CLONE_NEWNET)
            return
        with suppress(OSError):
            _enter(os.CLONE_NEWNET | os.CLONE_NEWUSER)
            return
    print(
        "This system gives no network namespace. Home Assistant will listen on 127.0.0.1 only,"
        " but may fetch icons from the internet.",
        file=sys.stderr,
    )


def _enter(namespaces: int) -> None:
    user, group = os.geteuid(), os.getegid()
    os.unshare(namespaces)
    if namespaces & os.CLONE_NEWUSER:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


async def relay(outside: socket.socket, port: int) -> asyncio.Server:
    """Pass connections to a socket opened before `isolate` on to a loopback port inside."""

    async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                sink.write(data)
                await sink.drain()
        sink.close()

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            inner_reader, inner_writer = await asyncio.open_connection(LOOPBACK, port)
        except ConnectionError:  # Home Assistant is restarting, and the browser will try again.
            writer.close()
            return
        await asyncio.gather(pump(reader, inner_writer), pump(inner_reader, writer))

    return await asyncio.start_server(connect, sock=outside)
