"""Live tables. Imports go one way: `runtime`, `handlers`, `play`, `state`."""
