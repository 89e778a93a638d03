"""Whether the database answers, and is one that Tablée can use."""

from collections.abc import Iterator
from contextlib import closing

from sqlalchemy import URL, Engine, exc

from app.checks.finding import Finding
from app.logs import masked
from app.settings import Settings
from app.storage.backups import list_backups, revision_in
from app.storage.database import Database, Unreachable, first_line
from app.storage.migrate import ForeignSchema, NewerSchema, is_current, revision_of

_MAY_CREATE = "SELECT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)"


def place_of(url: URL) -> str:
    """Where the database is, for a message: a path, or a URL without its password."""
    if url.get_backend_name() == "sqlite":
        return url.database or ""
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def explain(url: URL, trouble: Exception) -> str:
    """Why the database cannot be used and what to do, in one line."""
    where = place_of(url)
    match trouble:
        case NewerSchema():
            return (
                f"The database {where} was written by a newer version of Tablée "
                f"(schema {trouble}). Upgrade Tablée, or restore a backup."
            )
        case ForeignSchema():
            return (
                f"The database {where} belongs to another program. "
                "Name a database of Tablée's own in TABLEE_DATABASE_URL."
            )
    advice = (
        "If the file is damaged, tablee restore puts a backup in its place."
        if url.get_backend_name() == "sqlite"
        else "Check TABLEE_DATABASE_URL, and that PostgreSQL is running and takes writes."
    )
    return f"Cannot use the database {where}: {masked(first_line(trouble)).rstrip('.')}. {advice}"


def check_database(settings: Settings) -> Iterator[Finding]:
    url, file = settings.database, settings.database_file
    if file and not file.exists():
        first_start = Finding(
            "ok", f"There is no database at {file} yet. The first start makes it."
        )
        loss = _loss(settings)
        yield Finding("problem", f"The database {file} {loss}") if loss else first_start
        return
    try:
        if file:
            flaw = None if revision_in(file) else _loss(settings)
        else:
            with closing(Database(url)) as database:
                flaw = _postgres_flaw(database)
    except (NewerSchema, ForeignSchema, Unreachable, exc.DBAPIError) as trouble:
        yield Finding("problem", explain(url, trouble))
    else:
        said = f"The database {place_of(url)} {flaw or 'can be used.'}"
        yield Finding("problem" if flaw else "ok", said)


def _loss(settings: Settings) -> str | None:
    """For a database that is missing or empty: if it has backups, it was lost, and is not new."""
    file, folder = settings.database_file, settings.backup_folder
    if file and (made := list_backups(file, folder)):
        return (
            "is missing or empty, but it has backups. To restore the newest, run: "
            f'tablee restore "{made[-1].file}". To start afresh, move {folder} somewhere else.'
        )
    return None


def _postgres_flaw(database: Database) -> str | None:
    """What is wrong, as the end of a sentence that starts with "The database"."""
    if _shares_sessions(database.engine):
        return (
            "is behind a pooler in transaction mode, where locks and settings do not last. "
            "Connect to PostgreSQL directly, or set PgBouncer's pool_mode to session."
        )
    with database.transaction(writing=False) as connection:
        revision = revision_of(connection)
        if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            return (
                f"has the encoding {encoding}, and people's names need UTF-8. "
                "Make one with: createdb --encoding=UTF8 --template=template0 NAME"
            )
        if not is_current(revision) and not connection.exec_driver_sql(_MAY_CREATE).scalar():
            return "does not let this user create tables. Make the user its owner."
    return None


def _shares_sessions(engine: Engine) -> bool:
    """Detects a pooler in transaction mode: a connection changes backend, or two share one."""
    engine = engine.execution_options(isolation_level="AUTOCOMMIT")
    with engine.connect() as one, engine.connect() as other:
        first, again, others = (
            each.exec_driver_sql("SELECT pg_backend_pid()").scalar() for each in (one, one, other)
        )
    return first != again or first == others
