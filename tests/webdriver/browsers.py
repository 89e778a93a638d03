"""Firefox and WebKit, driven through WebDriver. Playwright drives only its own builds of them."""

import os
import signal
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.daemon import Daemon, program


class Driver(Daemon):
    """A WebDriver server. A subclass gives its `command()` and its `browser_options()`."""

    def prepare(self):
        environment = os.environ | {"HOME": str(self.folder), "TMPDIR": str(self.folder)}
        self.options = {"env": environment, "start_new_session": True}

    def stop(self, sig=None):
        """With its whole process group, which holds the browser and any virtual screen."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, sig or signal.SIGTERM)
            self.process.wait(30)

    @contextmanager
    def browser(self, **preferences):
        """Only Firefox takes preferences."""
        options = self.browser_options()
        options.accept_insecure_certs = True
        for name, value in preferences.items():
            options.set_preference(name, value)
        connection = RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{self.port}"))
        with webdriver.Remote(connection, options=options) as browser:
            yield browser


class Firefox(Driver):
    def command(self):
        return [program("geckodriver"), "--port", str(self.port), "--websocket-port", "0"]

    def browser_options(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = str(program("firefox-esr"))
        options.add_argument("-headless")
        options.set_preference("intl.accept_languages", "en")
        return options


class WebKit(Driver):
    """WebKitGTK's MiniBrowser: Safari's engine. It has no headless mode."""

    def prepare(self):
        super().prepare()
        # With no graphics card, compositing and animations would take most of the tests' time.
        settings = self.folder / ".config/gtk-3.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=false\n")
        self.options["env"]["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"

    def command(self):
        driver = [program("WebKitWebDriver"), f"--port={self.port}"]
        return [program("xvfb-run"), "--auto-servernum", *driver]

    def browser_options(self):
        return webdriver.WebKitGTKOptions()
