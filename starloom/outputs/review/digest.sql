-- name: all_problem_counts
select source, reason, count(*) as problems from problems group by all order by problems desc, source, reason;
