select
    shop,
    return_history_id,
    return_id,
    concat('status ', {{ starloom.as_text('coalesce(return_status_id, 0)') }}) as status_entry,
    date_added as changed_at
from {{ starloom.all_shops('return_history') }}
