select
    shop,
    return_id,
    order_id,
    nullif(product_id, 0) as product_id,
    quantity,
    {{ starloom.is_impossible_quantity('quantity') }} as has_impossible_quantity,
    return_reason_id,
    {{ starloom.unescape_html('model') }} as model,
    case when return_status_id > 0 then concat('status ', {{ starloom.as_text('return_status_id') }}) end
        as status_entry,
    case when return_action_id > 0 then concat('action ', {{ starloom.as_text('return_action_id') }}) end
        as action_entry,
    date_modified as modified_at,
    date_added as returned_at
from {{ starloom.all_shops('return') }}
