-- November's last complete order is refunded.
update oc_order set order_status_id = 11
where order_id = (select max(order_id) from oc_order where order_status_id = 5 and date_added < '2025-12');
