"""Schemathesis holds the server to its own OpenAPI description."""

import subprocess
import sys
from pathlib import Path

from tests.support.past import played, store_at

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "positive_data_acceptance",
    "unsupported_method",
)
CONFIG = """
[parameters]
"path.code" = "{code}"
"path.match_id" = "{match}"

[[operations]]
include-method = "DELETE"
parameters = {{ "path.code" = "{spare_code}", "path.match_id" = "{spare_match}" }}

[[operations]]
include-path-regex = "close$"
parameters = {{ "path.code" = "{spare_code}" }}

[checks.positive_data_acceptance]
expected-statuses = ["2xx", "401", "403", "404", "409", "410"]
"""


def test_what_the_description_allows_is_accepted_and_answered_as_described(new_server, tmp_path):
    """One token is both the admin's and a member's, so that it opens every route."""
    table, match, *_ = rows = played("arne", stop=20)
    table.status, table.match_id = "over", match.id
    server = new_server(admin_token="token-0")
    store_at(server, rows, spare := played("rainbow", stop=20))
    known = {"code": table.code, "match": match.id}
    config = CONFIG.format(**known, spare_code=spare[0].code, spare_match=spare[1].id)
    (tmp_path / "schemathesis.toml").write_text(config)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--seed", "1", "--max-examples", "8", "--phases", "fuzzing"]
    command += ["--generation-database", "none", "--checks", ",".join(CHECKS), "--no-color"]
    command += ["--header", "Authorization: Bearer token-0"]

    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=150)

    assert run.returncode == 0, run.stdout
    assert "Traceback" not in server.output
