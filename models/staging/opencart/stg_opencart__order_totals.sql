{% set around_code = '^.*[(（]|[)）][^(（]*$' -%}

with titled as (
    select
        *,
        {{ starloom.unescape_html('title') }} as plain_title
    from {{ starloom.all_shops('order_total') }}
)

select
    shop,
    order_total_id,
    order_id,
    -- Vouchers and store credit are ways of paying, and no discounts.
    case
        when code = 'sub_total' then 'goods'
        when code in ('coupon', 'reward') then 'discount'
        when code in ('voucher', 'credit') then 'prepaid'
        when code in ('shipping', 'tax', 'total') then code
        -- Extensions invent codes. One that lowers the total lowers the net sales, as a discount does.
        when value < 0 then 'discount'
        else 'other'
    end as part,
    {{ starloom.as_amount('value') }} as amount_stored,
    coalesce(code = 'coupon', false) as is_coupon,
    -- A coupon's title ends in its code in brackets, in whichever case the shopper typed it.
    case
        when code = 'coupon' and (title like '%(%)%' or title like '%（%）%')
            then nullif(upper(trim({{ starloom.replace_pattern('plain_title', around_code, '') }})), '')
    end as coupon_code,
    case
        when code = 'reward' then 'points'
        when code = 'coupon' and (title like '%(%)%' or title like '%（%）%')
            then {{ starloom.keyed_hash('coupon', 'trim(' ~ starloom.replace_pattern('title', around_code, '') ~ ')') }}
    end as rule_key,
    case when code = 'tax' then plain_title end as tax_name,
    {{ starloom.is_impossible_amount('value') }} as is_impossible
from titled
