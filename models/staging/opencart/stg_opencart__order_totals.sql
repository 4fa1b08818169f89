select
    order_total_id,
    order_id,
    -- Vouchers and store credit are ways of paying, so they go with fees and the codes of extensions.
    case
        when code = 'sub_total' then 'goods'
        when code in ('coupon', 'reward') then 'discount'
        when code in ('shipping', 'tax', 'total') then code
        else 'other'
    end as part,
    value as amount_stored
from {{ source('opencart', 'order_total') }}
