-- name: sheet_4_car_sales
select
    sold_on as "Date",
    sale_id as "Sale",
    branch as "Branch",
    car_id as "Car",
    nullif(concat_ws(' ', brand, model), '') as "Model",
    price as "Price",
    fct_sales.cost as "Cost",
    profit as "Profit",
    if(profit is null, 'Unknown: the sale has no price, or its car has no cost.', null) as "Note"
from fct_sales
left join dim_branches using (branch_id)
left join dim_cars using (car_id)
where in_period(sold_on)
order by sold_on, sale_id;
