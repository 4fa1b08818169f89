select
    shop,
    concat('status ', {{ starloom.as_text('return_status_id') }}) as entry,
    language_id,
    {{ starloom.unescape_html('name') }} as name
from {{ starloom.all_shops('return_status') }}
union all
select
    shop,
    concat('action ', {{ starloom.as_text('return_action_id') }}) as entry,
    language_id,
    {{ starloom.unescape_html('name') }} as name
from {{ starloom.all_shops('return_action') }}
