"""The admin console: who may enter, and the routes behind its pages."""
