-- name: records
-- Each sale's profit.
select sold_on as day, 0 as store_id, profit as amount from fct_sales;

-- name: prices
select sold_on as day, 0 as store_id, price as amount from fct_sales;

-- name: branches
select sold_on as day, 0 as store_id, branch_id as item, profit as amount from fct_sales;

-- name: branch_names
select branch_id as item, coalesce(branch, 'Unknown branch') as name, city as detail, branch_id as id
from (select distinct branch_id from fct_sales)
left join dim_branches using (branch_id);

-- name: models
select
    sold_on as day,
    0 as store_id,
    coalesce(nullif(concat_ws(' ', brand, model), ''), 'Unknown model') as item,
    profit as amount
from fct_sales
left join dim_cars using (car_id);
