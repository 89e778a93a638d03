"""A package, so that Playwright's event loop can end before any async test starts its own."""
