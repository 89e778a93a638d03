"""The layers between the network and the routes: uvicorn, middleware, sockets, static files."""
