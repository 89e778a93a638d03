"""Reading a server's metrics, as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import Server


def scrape(server: Server, token: str) -> dict[str, float]:
    """The samples that have no labels, by name."""
    answer = server.http.get("/metrics", headers={"Authorization": f"Bearer {token}"})
    families = text_string_to_metric_families(answer.raise_for_status().text)
    return {s.name: s.value for family in families for s in family.samples if not s.labels}
