"""A live review in a thread, and a client that asks what the page would."""

import json
import re
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from uipatch.live import LiveReview


@contextmanager
def serving(blueprint, design=None):
    with LiveReview(blueprint, design) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Client(server.url)
        finally:
            server.shutdown()


class Client:
    def __init__(self, url):
        self.url, self._address, self.page = url, urlsplit(url), None

    def fetch(self, body=None, target=None, **headers):
        with closing(HTTPConnection(self._address.netloc, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", target or f"/?{self._address.query}", body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def load(self):
        self._adopt(self.fetch()[1])
        return self.page

    def send(self, action, **facts):
        """The codes of its faults."""
        revision = (self.page or self.load())["live"]["revision"]
        reply = json.loads(self.fetch(json.dumps({"action": action, "revision": revision} | facts))[1])
        self._adopt(reply["page"])
        return [fault["code"] for fault in reply["diagnostics"]]

    @property
    def lines(self):
        return self.page["views"][0]["blueprint"]["lines"]

    def _adopt(self, html):
        self.page = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', html)[1])
