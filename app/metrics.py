"""This process's Prometheus metrics. None of them names a table or a person."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

TABLES = Gauge("tablee_tables", "Tables loaded in this process")
SOCKETS = Gauge("tablee_sockets", "Open WebSockets, those that have not said hello included")
TASKS = Gauge("tablee_tasks", "Tasks on the event loop")
STORAGE_PAUSED = Gauge("tablee_storage_paused", "1 while the database cannot be written")
CEILING_USE = Gauge("tablee_ceiling_use", "The fraction of a ceiling that is in use", ["setting"])
ACTIONS = Counter("tablee_actions", "Actions committed, expiries included")
RACES = Counter("tablee_races", "Plays that lost a race")
TABLE_FAILURES = Counter("tablee_table_failures", "Tables that failed, or would not load")
COMMIT_SECONDS = Histogram("tablee_commit_seconds", "Time to commit a batch", buckets=_SECONDS)
LOOP_LAG_SECONDS = Histogram(
    "tablee_event_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS
)
