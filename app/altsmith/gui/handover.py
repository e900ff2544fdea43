"""One window for each home folder: a later launch passes its request over a local socket and exits."""

import json
import sys
import time
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_PATIENCE_SECONDS = 15
ACTIVATION_TOKEN = "XDG_ACTIVATION_TOKEN"
"""Wayland lets a window come to the front only with the token that the launch was given. Qt reads this variable."""
_TAKEN = b"taken\n"


@dataclass(frozen=True)
class Request:
    paths: tuple[Path, ...] = ()
    clipboard: bool = False
    activation_token: str = ""

    def encoded(self) -> bytes:
        return json.dumps(asdict(self), default=str).encode() + b"\n"

    @classmethod
    def decoded(cls, line: bytes) -> "Request | None":
        with suppress(ValueError, KeyError, TypeError):
            fields = json.loads(line)
            return cls(tuple(map(Path, fields["paths"])), fields["clipboard"], fields.get("activation_token", ""))
        return None


class Handover(QObject):
    requested = Signal(Request)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._address = folder / "window.address"
        self._lock = QLockFile(str(folder / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def pass_on(self, request: Request) -> bool:
        """True if a running window took the request. Otherwise this copy opens one, which the workspace allows."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with suppress(OSError):  # opening the workspace explains a home that cannot be written
            self._folder.mkdir(parents=True, exist_ok=True)
            while not self._lock.tryLock(0):
                if self._lock.error() != QLockFile.LockError.LockFailedError or time.monotonic() > deadline:
                    return False
                if self._send(request):
                    return True
                time.sleep(0.1)  # the other copy is starting or ending
                # Qt never finds a damaged lock stale. The system refuses this while a living copy holds the file.
                self._lock.removeStaleLockFile()
            self._listen()
        return False

    def close(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _name(self) -> str:
        with suppress(FileNotFoundError, ValueError):
            return f"altsmith-{uuid.UUID(self._address.read_text(encoding='ascii')).hex}"
        return ""

    def _listen(self) -> None:
        if left_by_a_crash := self._name():
            QLocalServer.removeServer(left_by_a_crash)
        # The socket is in a shared folder. With a name that nobody can guess, nobody can take it first.
        self._address.write_text(uuid.uuid4().hex, encoding="ascii")
        self._server.listen(self._name())

    def _send(self, request: Request) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name())
        if not socket.waitForConnected(1000):
            return False
        if sys.platform == "win32":  # only the program just started may come to the front, unless it gives that away
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(request.encoded())
        return socket.waitForReadyRead(1000 * _PATIENCE_SECONDS)

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(lambda: self._read(socket))

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            request = Request.decoded(bytes(socket.readLine().data()))
            socket.write(_TAKEN)
            socket.disconnectFromServer()
            if request:
                self.requested.emit(request)
