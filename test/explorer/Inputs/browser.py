"""Headless Chromium, driven through its DevTools pipe with real clicks and keys."""

import base64
import json
import os
import subprocess
from pathlib import Path

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1500,900 --remote-debugging-pipe"
).split()


class Browser:
    def __init__(self, profile):
        flags = [*FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium reads descriptor 3 and writes descriptor 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pending, self.sent, self.session, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ["Page", "Runtime", "Network"]:
            self.call(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def receive(self):
        while b"\0" not in self.pending:
            data = self.process.stdout.read1()
            assert data, "Chromium has ended"
            self.pending += data
        message, self.pending = self.pending.split(b"\0", 1)
        message = json.loads(message)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.sent:
            pass
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def evaluate(self, expression):
        """Its value once the page has drawn what it was last asked to."""
        drawn = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
        code = f"{drawn}.then(() => {expression})"
        reply = self.call(
            "Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.map((node) => node.textContent.trim())")

    def click(self, selector, text):
        """Clicks the middle of the first match of the selector that holds the text."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        node = f"{found}.find((node) => node.textContent.includes({json.dumps(text)}))"
        box = self.evaluate(f"{node}.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + min(box["width"] / 2, 100), "y": box["y"] + box["height"] / 2}
        for kind in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, *keys):
        for key in keys:
            code = {"windowsVirtualKeyCode": 9} if key == "Tab" else {}
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **code)

    def screenshot(self, path):
        self.evaluate("0")
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
