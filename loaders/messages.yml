# Messages that all the loaders share. messages.py describes the fields.
misspelled_name:
  text: "unknown {kind} {name!r}. Did you mean {nearest!r}?"
  # The name can be part of a password, which YAML cut off at a comma.
  private: [name]
unknown_name:
  text: "unknown {kind} {name!r}. Known are: {known}."
  private: [name]
no_known_name:
  text: "unknown {kind} {name!r}. There are none."
  private: [name]
earlier_text:
  # What a workspace of format 1 or 2 stored as plain text. Any part of it can be a cell's value.
  text: "{text}"
  private: [text]
source_yaml_lacks_key:
  text: "{file}: a source, table or column lacks its {key!r}."
source_yaml_invalid:
  text: "{file}: {reason}"
