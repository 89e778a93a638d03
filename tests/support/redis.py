"""A throwaway Redis, which like the real one keeps nothing on disk."""

from tests.support.daemon import Daemon, program


class Redis(Daemon):
    def __init__(self):
        super().__init__()
        self._program = program("redis-server")
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
