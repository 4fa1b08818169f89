-- The dealer's customers: two for every three sales, as in sales.sql. Every fourth is a company.
create table customer as
-- A made-up name is a place and a trade, such as Alba Taxis.
with names as (
    select
        id,
        pick('place', id, [
            'Alba', 'Brisa', 'Costa', 'Delta', 'Estrella', 'Faro', 'Granito', 'Horizonte', 'Isla', 'Luna', 'Río', 'Sol'
        ]) as place,
        pick('trade', id, [
            'Taxis', 'Couriers', 'Rentals', 'Catering', 'Builders', 'Tours', 'Clinic', 'Farms', 'Studio'
        ]) as trade
    from generate_series(1, greatest(getvariable('size') * 2 // 3, 5)) as _(id)
)

select
    id as idcustomer,
    if(id % 4 = 0, null, place) as firstname,
    if(id % 4 = 0, concat_ws(' ', place, trade, 'Ltd'), trade) as lastname,
    -- A planted fault: a category that does not exist.
    if(id = 5, 9, pick('category', id, [1, 1, 1, 2, 2, 3])) as idcategory
from names
order by id;
