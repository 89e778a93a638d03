"""The admin console: authentication, and the routes that its pages call."""
