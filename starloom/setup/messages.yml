source_still_read:
  text: "These of yours read {name}: {readers}. Change or delete them, and then remove it."
model_name_taken:
  text: "There is a model {model} already. Use another name for the source."
table_written_by_hand:
  text: This table is described in a file that was written by hand. Ask whoever wrote it.
no_such_table_column:
  text: The table has no such column.
no_such_change:
  text: There is no such change.
no_such_type:
  text: There is no such type of column.
column_is_extra:
  text: That column is an extra one of starloom.yml, and can only be changed there.

# Messages about a removal that cannot be finished. loaders/messages.py describes the fields.
not_removed_from_target:
  text: "{name} was not removed, and all its rows are still on the server. {cause}"
removal_unfinished:
  text: "{cause}\nSo the marts, the problems and their exports may still have rows of {name}."
  terminal: "`starloom remove {name}` does the rest."
  owner: “Try again” does the rest.
project_lacks_lines:
  text: "This folder is a dbt project already. Add these lines, and then run `starloom init` again. Nothing was changed.\n\n{lacking:join\n\n}"
add_post_hook:
  text: |-
    dbt_project.yml needs this hook directly under models:, which records each build:
        models:
          +post-hook: "{{{{ starloom.record_build() }}}}"
add_output:
  text: |-
    profiles.yml, in this folder, needs this output as its target. dbt then builds in the file that Starloom loads:
        {profile}:
          target: duckdb
          outputs:
            duckdb:
              type: duckdb
              path: "{{{{ env_var('STARLOOM_DUCKDB_PATH', '.starloom/warehouse.duckdb') }}}}"
              schema: raw
add_schema_rule:
  text: |-
    {file} needs this as the first line of generate_schema_name, so that Starloom's models keep their schemas:
        {{%- if node.package_name == 'starloom' -%}}{{{{ return(starloom.default__generate_schema_name(custom_schema_name, node)) }}}}{{%- endif -%}}
