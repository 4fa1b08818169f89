-- The dealer's sales, each with a car of the same id.
create table deals as
select
    id,
    moment,
    model_id,
    cost_cents + number_between('cost', id, -90_000, 90_000) as cost_cents,
    -- In tenths of a percent. Three draws add up to a bell around 9%, and about one sale in fifty makes a loss.
    list_sum([number_between('markup ' || draw, id, -15, 75) for draw in [1, 2, 3]]) as markup
from calendar()
inner join models on model_id = number_between('model', id, 1, 8);

create table car as
select
    id as idcar,
    -- A planted fault: a model that the workbook lacks.
    if(id = 11, 99, model_id) as idmodel,
    pick('color', id, ['white', 'white', 'grey', 'grey', 'black', 'blue', 'red']) as color,
    amount(cost_cents) as cost
from deals
-- A planted fault: a car that was sold and is not in the stock list.
where id != 17
order by id;

create table sale as
select
    id as idsale,
    id as idcar,
    number_between('customer', id, 1, greatest(getvariable('size') * 2 // 3, 5)) as idcustomer,
    pick('branch', id, [1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6]) as idbranch,
    cast(moment as date) as date,
    -- Prices are in whole tens.
    amount(round(cost_cents * (1000 + markup) // 1000, -3)) as price
from deals
order by id;
