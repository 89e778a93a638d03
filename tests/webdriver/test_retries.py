"""Browsers differ in how they remember a module that failed, so retries are tried in each."""

from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.webdriver.browsers import Firefox, WebKit


@pytest.fixture
def tunnel(server):
    """The address of a proxy that refuses each script, stylesheet and catalogue once."""
    asked = Counter()

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.partition("?")[0]
            asked[path] += 1
            if path.endswith((".js", ".css", ".json")) and asked[path] == 1:
                self.send_error(429)
                return
            answer = server.http.get(self.path)
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers["content-type"])
            self.end_headers()
            self.wfile.write(answer.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as proxy:
        Thread(target=proxy.serve_forever).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_lesson_opens_though_every_file_fails_once(tunnel, kind):
    with kind() as driver, driver.browser() as browser:
        browser.get(f"{tunnel}/learn/arne")
        browser.execute_script("window.firstLoad = true")
        WebDriverWait(browser, 30).until(lambda _: browser.find_element(By.CLASS_NAME, "ar-board"))
        state = "return [window.firstLoad, getComputedStyle(document.body).margin]"
        assert browser.execute_script(state) == [True, "0px"]
