# Problems of rows. `place` is a row of a file. It is null for a row of a database.
unreadable_value:
  reason: unreadable value
  text: "{place}, {faults:join; }"
  owner: ". The row is in no figure. Correct it at the source, and update."
no_key:
  reason: no key
  text: "{place}, {columns} is empty"
  owner: ". The row is in no figure. Fill that in at the source, and update."
key_used_twice:
  reason: key used twice
  text: "{place}, another row has the same {columns} and other values"
  owner: ". Neither row is in any figure. Correct or delete one at the source, and update."

# The faults of an unreadable_value.
not_a_whole_number:
  text: '{column}: {cell:quoted} is not a whole number'
  private: [cell]
not_a_number:
  text: '{column}: {cell:quoted} is not a number'
  private: [cell]
not_a_decimal:
  text: '{column}: {cell:quoted} is not a number of at most {digits} digits'
  private: [cell]
not_a_boolean:
  text: '{column}: {cell:quoted} is not true or false'
  private: [cell]
not_a_date:
  text: '{column}: {cell:quoted} is not a date'
  private: [cell]
not_a_time:
  text: '{column}: {cell:quoted} is not a time'
  private: [cell]
cell_not_utf8:
  text: "{column} is not valid UTF-8"

# The guards against losing rows by mistake.
file_is_gone:
  text: "{source}: {file} is gone, and {rows:#row} would go with it. Put it back, or"
  terminal: run again with --allow-mass-delete.
  owner: accept the loss.
  remedy: [mass_delete]
another_database:
  terminal: >-
    sources.{source}.url leads to another database than last time, where {differing:,} of the {rows:#row} of {table} differ.
    So nothing of {source} was loaded. If it is the right one, run again with --allow-mass-delete.
  owner: >-
    The connection leads to another database than last time, where {differing:,} of the {rows:#row} of {table} differ.
    So nothing of this source was loaded.
  remedy: [mass_delete]
table_would_shrink:
  text: "{table} would shrink from {before:#row} to {after:,}, so nothing of"
  terminal: "{source} was loaded. If those rows are really gone, run again with --allow-mass-delete."
  owner: this source was loaded.
  remedy: [mass_delete]
table_would_shrink_by_problems:
  text: "{table} would shrink from {before:#row} to {after:,}, so nothing of"
  terminal: >-
    {source} was loaded. {rejected:,} of its rows cannot be loaded ({reason}). Mend them, or run again with
    --allow-mass-delete to drop them and list them in `starloom problems`.
  owner: this source was loaded. {rejected:,} of its rows cannot be loaded ({reason}). Mend them, or accept the loss.
  remedy: [mass_delete]

# The guards against the wrong backup or database, and the two sides that they compare.
load_held_back:
  text: "{source}: {objection} So nothing of"
  terminal: it was loaded. If it is the right one, run again with --allow-mass-delete.
  owner: it was loaded.
  remedy: [mass_delete]
backup_is_older:
  text: "{file} is older than what is loaded. It has {theirs}. You have {ours}."
backup_of_another:
  text: "{file} seems to be of another {kind}. It has {theirs}. You have other {ours}."
database_of_another:
  text: "the connection seems to lead to another {kind}. It has {theirs}. You have other {ours}."
dated_rows:
  text: "{records} from {first} to {last} (the last is no. {last_key})"
  private: [last_key]
undated_rows:
  text: rows
rows_as_of:
  text: "{rows}, as of {moment}"
filter_keeps_no_row:
  reason: nothing passes the filter
  text: The table's filter leaves no row. Check how its values are spelled.
