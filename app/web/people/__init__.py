"""People: the cookie that identifies a browser, who is calling a route, and `/api/me`."""
