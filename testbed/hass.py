"""A real `hass` process with a home in it. Call `isolate` before starting one."""

import json
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from importlib import metadata
from pathlib import Path
from typing import Any, Self

import httpx
from packaging.version import Version

from multiresident_engine.home import SECOND, Change, Home
from multiresident_training.benchmarks.automations.description import describe

from .dashboard import view
from .isolation import LOOPBACK

ROOT = Path(__file__).parents[1]

PATIENCE = 180
"""Seconds to wait for anything: a first start on a busy machine compiles much of Home Assistant."""
LONGEST_ACTION = 1800
"""Seconds. Fast-forwarding through days of changes takes minutes."""

DASHBOARD = "our-home"


def wait_for[T](what: str, answer: Callable[[], T | None]) -> T:
    """Ask until the answer is true, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := answer()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE} s for {what}")
        time.sleep(0.1)
    return value


class Hass:
    """Home Assistant in a new configuration folder. It runs inside a `with` block.

    `clock` is the time, in milliseconds since 1970, at which it believes that it starts.
    """

    def __init__(self, folder: Path, home: Home, clock: int) -> None:
        self.clock = clock
        self.folder = folder
        self.password = secrets.token_urlsafe(12)
        with socket.create_server((LOOPBACK, 0)) as free:
            self.port: int = free.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.link = f"{self.url}/enter/{self.password}"
        """Signs a browser in, and opens the dashboard."""
        self.log = folder / "output.log"
        self._configure(home)
        self._seed(home)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def launch(self) -> None:
        """Start the process, and return at once."""
        program = [str(Path(__file__).with_name("backdated.py")), str(self.clock / SECOND)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", *program, "--skip-pip", "--config", self.folder],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self) -> None:
        """Start the process, and return once Home Assistant has started."""
        token = self.folder / "driver.token"
        token.unlink(missing_ok=True)
        self.launch()
        try:
            wait_for("Home Assistant", lambda: token.exists() or self.process.poll() is not None)
            if not token.exists():
                raise RuntimeError(f"Home Assistant did not start:\n{self.log.read_text()}")
        except BaseException:
            self.kill()
            raise
        self._token = token.read_text()

    def stop(self) -> None:
        """Shut down in good order."""
        self.process.terminate()
        self.process.wait(PATIENCE)

    def kill(self) -> None:
        """End the process with SIGKILL."""
        self.process.kill()
        self.process.wait()

    def api(self, path: str, data: dict[str, Any] | None = None) -> Any:
        """Get from the REST API, or post `data` to it."""
        response = httpx.request(
            "GET" if data is None else "POST",
            f"{self.url}/api/{path}",
            json=data,
            headers={"Authorization": f"Bearer {self._token}"},
            timeout=LONGEST_ACTION,
            trust_env=False,
            verify=False,  # Plain HTTP on loopback: loading certificates would only take time.
        )
        return response.raise_for_status().json()

    def state(self, entity_id: str) -> str | None:
        """Return an entity's state, or None if there is no such entity."""
        return next((s["state"] for s in self.api("states") if s["entity_id"] == entity_id), None)

    def act(self, action: str, **data: Any) -> None:
        """Perform an action, such as `driver.install`."""
        self.api(f"services/{action.replace('.', '/')}", data)

    def ask(self, action: str, **data: Any) -> Any:
        """Perform an action and return its response."""
        path = f"services/{action.replace('.', '/')}?return_response"
        return self.api(path, data)["service_response"]

    def write_changes(self, changes: Iterable[Change]) -> str:
        """Write changes where the driver's actions can read them, and return the file's path."""
        file = self.folder / "changes.json"
        file.write_text(json.dumps([(c.time, c.entity, c.state) for c in changes]))
        return str(file)

    def _configure(self, home: Home) -> None:
        components = self.folder / "custom_components"
        components.mkdir(parents=True)
        (components / "multiresident").symlink_to(ROOT / "custom_components" / "multiresident")
        (components / "driver").symlink_to(ROOT / "testbed" / "driver")
        (self.folder / "driver.json").write_text(
            json.dumps({**describe(home), "floors": home.floors, "password": self.password})
        )
        (self.folder / "automations.yaml").write_text("[]\n")
        # Never default_config, which goes looking for devices.
        (self.folder / "configuration.yaml").write_text(
            f"homeassistant: {{name: Home, country: US, time_zone: {home.time_zone}}}\n"
            "automation: !include automations.yaml\n"
            "recorder:\nhistory:\nlogbook:\ndriver:\n"
            # These miss the video libraries that a home with no camera does without.
            "logger: {logs: {haffmpeg: fatal, homeassistant.components.camera: fatal}}\n"
        )

    def _seed(self, home: Home) -> None:
        dashboard = {"id": "home", "url_path": DASHBOARD, "title": "Our home", "mode": "storage"}
        listed = {"icon": "mdi:home-account", "show_in_sidebar": True, "require_admin": False}
        stores: dict[str, tuple[int, dict[str, Any]]] = {
            # `http:` in YAML is only a trial, after which it would listen on every interface.
            "http": (1, {"server_host": [LOOPBACK], "server_port": self.port}),
            # Where there is no namespace, this keeps zeroconf's multicast on the machine.
            "core.network": (1, {"configured_adapters": ["lo", "lo0"]}),
            "onboarding": (4, {"done": ["user", "core_config", "analytics", "integration"]}),
            "lovelace_dashboards": (1, {"items": [dashboard | listed]}),
            "lovelace.home": (1, {"config": {"views": [view(home)]}}),
            "frontend.system_data": (1, {"core": {"default_panel": DASHBOARD}}),
        }
        # The Marketplace sets itself up and goes online, unless it is turned off.
        if Version(metadata.version("homeassistant")) >= Version("2026.11"):
            entry = {"domain": "marketplace", "entry_id": "marketplace", "title": "Marketplace"}
            off = {"version": 1, "source": "system", "data": {}, "disabled_by": "user"}
            stores["core.config_entries"] = (1, {"entries": [entry | off]})
        storage = self.folder / ".storage"
        storage.mkdir(mode=0o700)
        for key, (version, data) in stores.items():
            (storage / key).write_text(json.dumps({"version": version, "key": key, "data": data}))
