"""A stand-in for the model hub, on loopback."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath


class Handler(BaseHTTPRequestHandler):
    """Like the real one, it redirects to a file server."""

    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers))
        file = hub.folder / PurePosixPath(self.path).name
        if not file.exists():
            return self.send_error(404)
        if not self.path.startswith("/files/"):
            self.send_response(302)
            self.send_header("Location", f"/files/{file.name}")
            return self.end_headers()
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if hub.resumes else 0
        self.send_response(206 if hub.resumes else 200)
        self.send_header("Content-Length", str(file.stat().st_size - start))
        self.end_headers()
        with file.open("rb") as source, suppress(ConnectionError):
            self.connection.sendfile(source, start, hub.cut_after)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.folder, hub.requests, hub.resumes, hub.cut_after = folder, [], True, None
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
