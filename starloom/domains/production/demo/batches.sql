-- One row per batch of the demo's sweet factory. One name comes in two spellings.
create table SweetProductionTable as
select
    pick('sweet', id, ['chocolate', 'chocolate', 'Chocolate', 'toffee', 'fudge', 'marzipan', 'liquorice']) as name,
    pick('amount', id, [25, 50, 62.5, 100]) as amount
from range(getvariable('size')) as _(id)
order by id;
