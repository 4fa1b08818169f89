-- The demo's orders from retailers. Each lists up to four of the SKUs in tables.sql, in one column.
create table ORDERS as
with baskets as (
    select
        id,
        moment,
        ['W' || number_between('sku', id * 10 + place, 1, 15) for place in range(number_between('skus', id, 1, 4))]
            as skus
    from calendar()
)

select
    id as OrderID,
    -- A planted fault: a SKU that does not exist.
    array_to_string(skus, ',') || if(id = 8, ',W99', '') as SKUs,
    pick('retailer', id, ['Corner Hardware', 'Harbour Homeware', 'Market Hall Kitchens', 'Old Town Cookshop'])
        as RetailerName,
    moment as OrderDate
from baskets
order by id;

-- The newest orders are still on their way, and the last has no status yet.
create table ORDER_STATUS as
select id as OrderID, if(id < getvariable('size') * 0.97, 'Delivered', 'Shipped') as Status
from range(1, getvariable('size')) as _(id)
order by id;
