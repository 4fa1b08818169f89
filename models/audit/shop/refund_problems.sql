{% for code, invalid_reason in [
    ('refund_of_no_order', 'no order'),
    ('refund_of_several_orders', 'several orders'),
    ('refund_date_invalid', 'date'),
    ('refund_amount_invalid', 'amount'),
    ('refund_in_another_currency', 'currency'),
] -%}
    select {{ starloom.problem({'sql': 'listed_in'}, 'refunds', 'order_id', code, {
        'amount': 'cast(amount as decimal(30, 2))', 'day': 'refund_date',
    }) }}
    from {{ ref('int_shop__listed_refunds') }}
    where invalid_reason = '{{ invalid_reason }}'

    union all
{% endfor -%}
select {{ starloom.problem({'sql': 'max(stated.listed_in)'}, 'order', 'refunds.order_id', 'refunds_exceed_order', {
    'order': 'refunds.order_id',
    'shop': 'refunds.shop',
    'refunds': 'cast(max(refunds.asked) as decimal(30, 2))',
    'total': 'cast(max(refunds.refunded) as decimal(30, 2))',
}) }}
from {{ ref('int_shop__partial_refunds') }} as refunds
inner join {{ ref('int_shop__stated_refunds') }} as stated
    on
        refunds.shop = stated.shop and refunds.order_id = stated.order_id
        and refunds.refund_number = stated.refund_number
where
    refunds.asked > refunds.refunded and not exists (
        select 1 from {{ ref('int_shop__partial_refunds') }} as later
        where
            later.shop = refunds.shop and later.order_id = refunds.order_id
            and later.refund_number > refunds.refund_number and later.asked = later.refunded
    )
group by refunds.shop, refunds.order_id

union all
-- Stated amounts rule out an order's status and its returns, also where all their money has come back.
select {{ starloom.problem({'sql': 'orders.shop'}, 'order', 'orders.order_id', 'refund_came_back', {
    'order': 'orders.order_id', 'shop': 'orders.shop', 'currency': 'orders.currency_code', 'day': 'orders.order_date',
}) }}
from (
    select
        shop,
        order_id
    from {{ ref('int_shop__stated_refunds') }}
    group by shop, order_id
    having sum(amount) = 0 and min(amount) < 0
) as undone
inner join {{ ref('int_shop__orders') }} as orders on undone.shop = orders.shop and undone.order_id = orders.order_id
where
    orders.is_revenue and (orders.status_class = 'refunded' or exists (
        select 1 from {{ ref('int_shop__returned_lines') }} as returned
        where returned.shop = orders.shop and returned.order_id = orders.order_id and returned.is_refunded
    ))

{% for code, condition, facts in [
    ('refund_amount_unknown', 'sales.is_refund_unknown',
        {'example': "concat('{', " ~ starloom.as_text('orders.order_id') ~ ", ': {DAY: AMOUNT}', '}')"}),
    ('cancelled_order_has_a_remainder', "orders.status_class = 'cancelled'",
        {'refunded': 'cast(orders.refunded_charged as decimal(30, 2))'}),
] -%}
    union all
    select {{ starloom.problem({'sql': 'orders.shop'}, 'order', 'orders.order_id', code, dict(
        facts, order='orders.order_id', shop='orders.shop', currency='orders.currency_code', day='orders.order_date'
    )) }}
    from {{ ref('int_shop__status_events') }} as sales
    inner join {{ ref('int_shop__orders') }} as orders on sales.shop = orders.shop and sales.order_id = orders.order_id
    where sales.event_number = 1 and orders.is_revenue and {{ condition }}
{% endfor %}
