"""A `tablee` command that ends by itself, run in the test's own process."""

import os
from unittest.mock import patch

from typer.testing import CliRunner

from app.cli import cli
from tests.support.server import environment


def tablee(data_dir, *arguments, **settings):
    """Keywords become `TABLEE_*` settings."""
    with patch.dict(os.environ, environment(data_dir, **settings), clear=True):
        return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
