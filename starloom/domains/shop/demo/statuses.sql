-- What becomes of each order.

-- The statuses that an order goes through. The names of 17 and 18 are the main shop's.
create table histories (statuses, weight) as values
    ([], 7), -- A checkout that is never confirmed.
    ([16], 2), -- The same, voided when the shopper started again.
    ([1, 5], 40), -- Pending, complete.
    ([1, 0, 1, 5], 1), -- The same, with an edit by the admin.
    ([1, 7, 5], 1), -- The same, canceled and then wanted after all.
    ([1, 3, 5], 33), -- Pending, shipped, complete.
    ([1, 2], 3), -- Pending, processing.
    ([1, 18, 5], 1), -- Pending, with the engraver, complete.
    ([1, 7], 4), -- Pending, canceled.
    ([1, 17], 2), -- Pending, cancelled by customer.
    ([10], 2), -- Failed.
    ([1, 5, 11], 4); -- Pending, complete, refunded.

-- A status lasts from 10 to 100 hours, and a refund can take 70 days. An order stays in the status that it has on the
-- demo's last day.
create table status_changes as
with chosen as (
    select
        order_id,
        placed_at,
        case
            -- Some orders of the last month are still with the engraver. A month that has an order at such an unclear
            -- status does not close, so no earlier one has any.
            when placed_at >= date_trunc('month', closing_day()) and order_id % 20 = 10 then [1, 18]
            else weighted_pick('history', order_id, 'histories').statuses
        end as statuses
    from checkouts
),

steps as (
    select order_id, placed_at, unnest(statuses) as status, generate_subscripts(statuses, 1) as step from chosen
),

waits as (
    select
        *,
        case
            -- An edit passes through status 0 and straight back.
            when step = 1 or lag(status) over (partition by order_id order by step) = 0 then 0
            else number_between('wait', order_id * 10 + step, 600, if(status = 11, 100000, 6000))
        end as minutes
    from steps
)

select
    order_id,
    step,
    status,
    placed_at + to_minutes(cast(sum(minutes) over (partition by order_id order by step) as bigint)) as changed_at
from waits
qualify changed_at < closing_day() + 1;

create table outcomes as
select order_id, arg_max(status, step) as status, max(changed_at) as changed_at
from status_changes
group by order_id;
