-- name: statuses
select coalesce(status, 'No status') as item, count(*) as amount from status_report group by all;
