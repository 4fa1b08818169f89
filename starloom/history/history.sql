-- The statements of .starloom/history.sqlite. A message is stored as JSON, and by formats 1 and 2 as its words.

-- name: create_tables
pragma journal_mode = wal;
pragma synchronous = normal;
create table if not exists runs (
    id integer primary key autoincrement, command text, job text, status text, started_at text, seconds real,
    message text, tables text, exports text, notes text, log text, problems integer
);
-- Each raw table's report, as of the last load that readers see and as of any later one.
create table if not exists tables (source text, name text, report text, primary key (source, name));
create table if not exists unpublished_tables (source text, name text, report text, primary key (source, name));
create table if not exists stale_sources (source text primary key, cause text, last_loaded_at text);
create table if not exists run_failure (cause text);
create table if not exists scheduled_jobs (job text primary key, since text);
-- What each address under notify has been told, by a digest of it.
create table if not exists recipients (address_digest text primary key, content text);

-- name: prune_follow_runs
delete from runs
where command = 'follow' and id <= (select id from runs where command = 'follow' order by id desc limit 1 offset ?)

-- name: prune_runs
-- Runs that found nothing go first. The newest stay, and so do each job's last run and its last good one.
delete from runs where id in (
    select id from runs
    where
        id not in (select id from runs order by id desc limit :always_kept)
        and id not in (select max(id) from runs where command = 'run' group by job, status in ('published', 'unchanged'))
    order by status != 'unchanged', id
    limit max((select count(*) from runs) - :kept, 0)
)

-- name: schedule_kept_until
-- When a scheduled job last began a run that came to its end, or when it got its schedule if that is later.
select max(since, coalesce(
    (select max(started_at) from runs where command = 'run' and job = ?1 and status in ('published', 'unchanged', 'failed')),
    since
))
from scheduled_jobs
where job = ?1
