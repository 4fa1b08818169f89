source_is_included:
  text: "Give {name} in starloom.yml, under sources.{name}. docs/config.md lists its keys."
source_name_invalid:
  text: A source needs a name of its own, in lower case with underscores, such as stock_levels.
source_has_another_address:
  text: "starloom.yml has a source {name} with another address. Edit it there, or use a new name."
source_is_a_double:
  text: "That is the {label} that you have as {other}, or a copy of it. Its figures would count twice."
  terminal: "If it only began as a copy, list it in starloom.yml yourself, as `{name}: {{kind: {kind}, ...}}`."
password_not_stored:
  text: "The password is not stored. Before `starloom run`, put {variable}='the password' in .env."
source_is_built_in:
  terminal: "Starloom has models for {source} already, so only its address is needed."
source_is_of_a_kind:
  terminal: "{source} is of the kind {kind}, for which Starloom has models already."
built_in_shape_expected:
  text: "{cause}"
  terminal: "\nThe name {name} is that of a source in Starloom's {domain} models, which expect these tables and columns.
    For other data choose another name, such as our_{name}."
  owner: "\nOther data can be added as “Something else”."
added_as_own_source:
  terminal: "{name} is added as a source of your own, which Starloom's {domain} models do not read. They expect other tables.\
    {cause:indent}\nIf it is the {domain}'s under other names, run `starloom remove {name}`, and list it in starloom.yml with those names."
titles_not_read:
  text: "{table}: nothing is read from {titles!r}, and these columns stay empty: {columns}."
  terminal: "If one of them has another name, give that under {table:key}.columns."
  owner: Is one of them there under another title?
  remedy: [names]
has_those_tables:
  text: "{source} has those tables already."
  terminal: &new_column "To copy a new column, add it to _{source}__sources.yml and to the table's staging model."
has_all_tables:
  text: "{source} has all its tables already."
  terminal: *new_column
only_secrets:
  text: "Every column of {source} looks like a secret, so there is nothing to add."
no_file_of_its_format:
  text: "{file} has no {expected} that can be read."
backup_not_compared:
  text: "{note} An update is running, so it is compared with what you have only when it loads."
backup_would_be_held_back:
  text: "{objection} If you use it, it is not loaded until you"
  terminal: run with --allow-mass-delete.
  owner: accept the loss.
