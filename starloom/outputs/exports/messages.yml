# Messages about exports, and about other files that Starloom writes. loaders/messages.py describes the fields.
exports_failed:
  text: "{failures:lines}"
export_failed:
  text: "The warehouse is published, but the export {export} failed. {cause}"
unknown_exported_model:
  text: "starloom.yml: exports: {cause}"
export_listed_twice:
  text: "starloom.yml: exports: {path} is listed twice."
exported_model_not_in_use:
  text: "{model} is not built, as none of its sources is in use."
exported_model_has_no_table:
  text: "{model} is disabled or ephemeral."

# Files
output_is_a_source:
  text: "{setting}: {path} is a file of the source {source}."
output_is_needed:
  text: "{setting}: {path} is a file that Starloom or dbt reads. Choose another."
output_is_an_export:
  text: "--output: {path} is an export of starloom.yml. Choose another."
too_many_rows_for_xlsx:
  text: "{title} has more than the {limit:,} rows that xlsx holds. Choose CSV instead."
text_too_long_for_xlsx:
  text: "{title} has a text longer than the {limit:,} characters that an xlsx cell holds."
appended_file_has_other_columns:
  text: >-
    {path} has columns that {model} lacks. Move it away. Unless the model's unique_key is as before, the next file starts
    with every row.
appended_file_has_another_key:
  text: >-
    {model} has other types or another key than in {path}. Move it away. Unless the model's unique_key is as before, the
    next file starts with every row.
appended_file_lacks_column:
  text: >-
    {path} began without the column {column}, so it does not say which {column} a row is of. Move it away. The next file
    has the column, and only newer rows.
appended_rows_unknown:
  text: >-
    {path} has rows, and Starloom has no record of which. If .starloom was lost, so were guests' keys and the run
    history, and without warehouse.duckdb also snapshots and the data fetched from services: restore it from a backup.
    Or move the file away, and the next one starts with every row.

# Databases
invalid_export_url:
  text: >-
    starloom.yml: exports: url is not a URL such as postgresql://user:password@host/database, or the same with mysql://.
    In a password, write @ as %40, / as %2F and : as %3A.
export_has_no_schema:
  text: "starloom.yml: exports: give a schema, or end the url with /NAME."
exported_name_is_taken:
  text: "The schema has a table or view that Starloom did not make: {names}. Rename it, or export to another schema."
not_withdrawn:
  text: "The source was not removed, and what was exported of it is still in {server}.\n{left:lines}\n{cause}"
  terminal: "\nTo remove it all the same, first take that export out of starloom.yml."
