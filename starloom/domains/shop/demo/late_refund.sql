-- November's last complete order is refunded at the end of the year.
insert into oc_order_history
select (select max(order_history_id) + 1 from oc_order_history), max(order_id), 11, '2025-12-31 16:00:00'
from oc_order
where order_status_id = 5 and date_added < '2025-12';

update oc_order set order_status_id = 11, date_modified = '2025-12-31 16:00:00'
where order_id = (select order_id from oc_order_history order by order_history_id desc limit 1);
