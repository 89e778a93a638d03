"""Touches that enter Chromium where a screen's do, and the time at which they landed."""

_STOPWATCH = """
    window.stopwatch = {};
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data, timeStamp }) => {
                const { type, version } = JSON.parse(data);
                const shows = ["state", "patch"].includes(type) && version !== undefined;
                if (!shows || version === stopwatch.version) return;
                Object.assign(stopwatch, { version, shown: timeStamp });
            });
        }
    };
    stopwatch.stop = () => { stopwatch.gap = performance.now() - stopwatch.shown; };
    addEventListener("pointerdown", stopwatch.stop, true);
    addEventListener("keydown", stopwatch.stop, true);
"""
_WAIT = """(ms) => new Promise(
    (done) => setTimeout(done, stopwatch.shown + ms - performance.now()),
)"""


def phone(visitors, client, **options):
    """A page with a touch screen and a `finger`, in this client's seat."""
    memory = {"tables": [{"code": client.code, "token": client.token}]}
    page = visitors.page(memory=memory, has_touch=True, is_mobile=True, **options)
    page.add_init_script(_STOPWATCH)
    page.goto(f"/t/{client.code}")
    page.locator(".table").wait_for()
    page.finger = Finger(page)
    return page


class Finger:
    def __init__(self, page):
        self._page = page

    def aim(self, selector):
        """Chooses a point of the screen. Whatever lies there later is what gets touched."""
        box = self._page.locator(selector).bounding_box()
        self.point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        return self

    def down(self):
        self._send("touchStart", [self.point])

    def move(self, point):
        self.point = point
        self._send("touchMove", [point])

    def up(self):
        self._send("touchEnd", [])

    def tap(self):
        self.down()
        self.up()

    def together(self, selectors, first_up):
        """A finger goes down on each in turn, and they all lift, that at `first_up` first."""
        points = [self.aim(each).point | {"id": n} for n, each in enumerate(selectors)]
        for count in range(len(points)):
            self._send("touchStart", points[: count + 1])
        self._send("touchEnd", [points[first_up]])
        self._page.wait_for_timeout(5)
        self.up()

    def wait(self, ms):
        """Until the newest version has been on the page for this long."""
        self._page.evaluate(_WAIT, ms)

    def gap_ms(self):
        """How long the page had shown its newest version when the last press began."""
        return self._page.evaluate("stopwatch.gap")

    def _send(self, kind, points):
        self._page.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
