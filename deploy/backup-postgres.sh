#!/bin/sh
# Backs up a PostgreSQL database of Tablée's into the current folder. The PG* variables name it.
#
#   backup-postgres.sh nightly   makes tonight's dump unless it exists, and keeps the newest
#                                TABLEE_BACKUPS of them: 7 by default, and 0 makes none
#   backup-postgres.sh keep      makes a dump that is never deleted, as before an upgrade
set -eu
umask 077
count=${TABLEE_BACKUPS:-7}
case $count in *[!0-9]*) echo "TABLEE_BACKUPS must be a whole number." >&2 && exit 2 ;; esac

# A dump gets its name only once it is complete, and has been read back to the end.
dump() {
  draft=.$1.draft
  trap 'rm -f "$draft"' EXIT
  trap 'exit 1' INT TERM
  pg_dump --format=custom --file="$draft"
  pg_restore --file=/dev/null "$draft"
  sync "$draft"
  mv "$draft" "$1"
  echo "Backed up the database to $1"
}

delete_oldest() {
  printf '%s\n' tablee-????-??-??.dump | sort -r | tail -n "+$((count + 1))" | xargs -r rm --
}

case ${1:-} in
  keep)
    dump "tablee-$(date -u +%Y-%m-%dT%H%M%SZ)-kept.dump"
    ;;
  nightly)
    [ "$count" -gt 0 ] || exit 0
    # Free space first: what a killed run left, and what a lowered count no longer covers.
    rm -f .tablee-????-??-??.dump.draft
    delete_oldest
    # A new night begins at 04:00 UTC.
    file=tablee-$(date -u -d '4 hours ago' +%F).dump
    [ ! -e "$file" ] || exit 0
    # Dumps of an empty database must not push out the good ones.
    any_table=$(psql --no-psqlrc --tuples-only --no-align --command 'SELECT 1 FROM tables LIMIT 1')
    [ -n "$any_table" ] || exit 0
    dump "$file"
    delete_oldest
    ;;
  *)
    echo "Usage: $0 nightly | keep" >&2
    exit 2
    ;;
esac
