"""Just enough of the DevTools protocol to drive headless Chromium through a pipe."""

import json
import os
import shutil
import subprocess

CHROMIUM = shutil.which("chromium")


class Browser:
    def __init__(self, program, profile):
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # it will not start as root otherwise
        self.process = subprocess.Popen(["bash", "-c", 'exec "$@" 3<&0 4>&1 >&2', "-", program,
                                         *flags],
                                        stdin=its_input, stdout=its_output,
                                        stderr=subprocess.DEVNULL,
                                        env={**os.environ, "LOSHU_TEST_MARK": ""})
        os.close(its_input)
        os.close(its_output)
        self.received, self.events, self.session = b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def next_message(self):
        while b"\0" not in self.received:
            more = os.read(self.replies, 1 << 20)
            assert more, "Chromium has gone"
            self.received += more
        text, self.received = self.received.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while "id" not in (message := self.next_message()):
            pass
        return message["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width, scheme):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self.next_message()

    def evaluate(self, script):
        return self.call("Runtime.evaluate", expression=script,
                         returnByValue=True)["result"]["value"]

    def each(self, selector, expression):
        """The expression's value for each element e."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def visible(self, selector):
        texts = self.each(selector, "e.getBoundingClientRect().width > 0 ? e.textContent : null")
        return [text for text in texts if text is not None]

    def smallest_text(self):
        """In pixels on the screen."""
        return min(self.each("body *", """e.children.length || !e.textContent.trim() ||
            !e.getBoundingClientRect().width ? 99 :
            parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)"""))

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.wait()
