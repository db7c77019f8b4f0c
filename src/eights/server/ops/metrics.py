"""What /metrics reports to Prometheus, besides the process's own figures."""

from prometheus_client import Counter, Gauge, Histogram

TABLES = Gauge("eights_tables", "Tables in memory")
SOCKETS = Gauge("eights_sockets", "Open sockets")
MOVE_SECONDS = Histogram(
    "eights_move_seconds",
    "Time to store a move and queue its updates",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
COLLECTION_SECONDS = Histogram(
    "eights_collection_seconds",
    "Pauses for garbage collection",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 1),
)
LATE_GARBAGE = Counter("eights_late_garbage", "Memory blocks freed only once the server was idle")
CONFLICTS = Counter("eights_conflicts", "Writes that lost a race to another server's")
DATABASE_ERRORS = Counter("eights_database_errors", "Failed reads and writes")
SLOW_CLIENTS = Counter("eights_slow_clients", "Sockets cut off for not reading")
DAMAGED = Counter("eights_damaged_tables", "Failures to read a table's rows")
REFUSALS = Counter("eights_refusals", "Refused requests, messages and sockets", ["status"])
SEARCHES = Counter("eights_bot_searches", "Moves of hard and expert bots", ["effort"])
JOBS = Gauge("eights_jobs", "Jobs running or waiting for a worker process", ["pool"])
