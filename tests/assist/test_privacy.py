"""What a fresh process imports, reads and connects to."""

import json
import subprocess
import sys

from tests.support.model_server import model_server
from tests.support.projects import DESIGNS

WATCHED = """
import json, os, sys
from pathlib import Path

hosts = set()

def watch(event, arguments):
    if event == "socket.getaddrinfo":
        hosts.add(arguments[0])
        if arguments[0] != "127.0.0.1":
            raise OSError("This test stays on loopback.")

sys.addaudithook(watch)
import uipatch
from uipatch.assist import Assistant, Model, Step

prefab, design, url = sys.argv[1:]
uipatch.draft_blueprint(prefab, design, output="shop.yaml")
without_model = {"litellm": "litellm" in sys.modules, "hosts": sorted(hosts)}
Assistant(Model("openai/gpt-4o", api_base=url), Path()).ask(Step("any", "Reply.", {}, {}))
print(json.dumps([without_model, {"hosts": sorted(hosts), "dotenv": "FROM_DOTENV" in os.environ}]))
"""


def test_no_model_means_no_litellm_and_a_model_means_its_server_alone(shop):
    (shop.folder / ".env").write_text("FROM_DOTENV=1")
    with model_server({}) as server:
        command = [sys.executable, "-c", WATCHED, shop.reference, DESIGNS / "spring.psd", server.url]
        done = subprocess.run(command, cwd=shop.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [{"litellm": False, "hosts": []}, {"hosts": ["127.0.0.1"], "dotenv": False}]
