"""Browser profiles of one tab each, wiped after a test and kept for the next.

A new profile starts a process and fetches every file, which costs more than most tests do.
"""

from unittest.mock import patch

_MOST_KEPT = 12
# What these do cannot be undone, so a profile in which a test called one of them is closed.
_LASTING = {
    "page": "close emulate_media expose_function on once route route_web_socket",
    "context": "add_init_script grant_permissions new_cdp_session on route set_offline",
    "clock": "install pause_at set_fixed_time set_system_time",
}


class Tab:
    def __init__(self, browser, options):
        self.options = options
        self.context = browser.new_context(**{k: v for k, v in options.items() if k != "routed"})
        self.page = page = self.context.new_page()
        if options.get("routed"):
            page.route_web_socket("**/ws/*", lambda socket: page.on_socket(socket))
        page.devtools = self.context.new_cdp_session(page)
        self._scripts, self._spies, self._listeners = [], [], []
        add_script = page.add_init_script
        page.add_init_script = lambda script: self._scripts.append(add_script(script))

    def listen(self, source, event, listener):
        """Until the tab is wiped."""
        source.on(event, listener)
        self._listeners.append((source, event, listener))

    def watch(self):
        """From now on, notes whether anything lasting is done to it."""
        for name, methods in _LASTING.items():
            part = self.page if name == "page" else getattr(self.page, name)
            for method in methods.split():
                spy = patch.object(part, method, wraps=getattr(part, method))
                self._spies.append((spy, spy.start()))

    def wipe(self):
        """Leaves nothing of its last visitor but the cached files, or returns False."""
        lasting = any(method.called for _, method in self._spies)
        if lasting or self.context.pages != [self.page]:
            return False
        while self._spies:
            self._spies.pop()[0].stop()
        while self._listeners:
            source, *listening = self._listeners.pop()
            source.remove_listener(*listening)
        while self._scripts:
            self._scripts.pop().close()
        page, origin = self.page, self.options["base_url"]
        page.goto("about:blank")
        page.mouse.move(-1, -1)
        page.devtools.send("Runtime.evaluate", {"expression": "window.name = ''"})
        page.devtools.send("Page.resetNavigationHistory")
        page.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        return True


class SpareTabs:
    def __init__(self):
        self._tabs = []

    def take(self, options):
        """One that was opened with these options, or None."""
        tab = next((tab for tab in reversed(self._tabs) if tab.options == options), None)
        if tab:
            self._tabs.remove(tab)
        return tab

    def keep(self, tab):
        if tab.wipe():
            self._tabs.append(tab)
        else:
            tab.context.close()
        if len(self._tabs) > _MOST_KEPT:
            self._tabs.pop(0).context.close()
