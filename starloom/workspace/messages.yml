no_config:
  text: There is no starloom.yml here. Start with `starloom init`, or try `starloom demo DIR`.
config_too_large:
  text: starloom.yml is over the limit of 1 MB.
not_utf8:
  text: "{file} is not UTF-8 text. Save it as UTF-8."
config_not_yaml:
  text: >-
    starloom.yml{line}: {reason}. Use plain spaces, not tabs or no-break spaces, and put quotes around a value that
    holds ${{...}}, # or *.
config_invalid:
  text: "starloom.yml: {reason}"
config_key_invalid:
  text: "starloom.yml: {key}: {reason}"
expected_keys:
  text: "expected keys with values, such as `url: ...`"
expected_currency:
  text: expected a currency's three letters, such as EUR
variable_not_set:
  terminal: "{setting} needs the environment variable {variable}. Put {variable}=... in .env, or export it."
  owner: "Its address or password is missing: {variable} is not set."
newer_format:
  text: "This workspace has format {stored}, from a newer Starloom. This one reads format {format}. Upgrade Starloom."
source_name_reserved:
  text: "Starloom fills the source {name} itself. Give yours another name."
copy_name_invalid:
  text: >-
    A source of the kind {kind} cannot be called {name!r}. Give it a name that no built-in source has, of up to 30
    lower-case letters, digits and single underscores, such as uk or outlet_2.
copy_name_taken:
  text: >-
    starloom.yml has {name} with `kind: {kind}`, but your dbt project has a source {taken} of its own.
    Rename that one, or remove it.
source_not_described:
  text: "starloom.yml: {reason} For a source of your own, use `starloom add`."
add_dispatch:
  text: |-
    dbt_project.yml needs this, which gives its models Starloom's merge and schemas:
        dispatch:
          - macro_namespace: dbt
            search_order: [{name}, starloom, dbt]
sheet_for_several_tables:
  terminal: "sources.{source}.sheet would give all its tables the same rows. Name a table's sheet as {table:key}.from."
  owner: "One sheet would give all the tables of {source} the same rows."
option_misplaced:
  terminal: "sources.{source}.{option}: does not apply to {kind}."
  owner: "The setting {option!r} does not apply to {kind}."
