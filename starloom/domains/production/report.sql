-- name: sweets
select coalesce(name, 'No name') as item, total_amount as amount from production_totals;
