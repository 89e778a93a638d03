import httpx
import pytest

from tests.support.past import admin_token, bearer


@pytest.fixture
def admin(server):
    """A program that has the admin token. Its paths start after /api/admin/."""
    url, headers = f"{server.url}/api/admin/", bearer(admin_token(server))
    with httpx.Client(
        base_url=url, headers=headers, trust_env=False, verify=False, timeout=30
    ) as client:
        yield client
