# Messages that all the loaders share. messages.py describes the fields.
misspelled_name:
  text: "unknown {kind} {name!r}. Did you mean {nearest!r}?"
unknown_name:
  text: "unknown {kind} {name!r}. Known are: {known}."
no_known_name:
  text: "unknown {kind} {name!r}. There are none."
unknown_key_alone:
  # An unknown key with no value can be part of a password, which YAML cut off at a comma.
  text: "{cause} That key has no value."
  private: [cause]
earlier_text:
  # What a workspace of format 1 or 2 stored as plain text. Any part of it can be a cell's value.
  text: "{text}"
  private: [text]
source_yaml_lacks_key:
  text: "{file}: a source, table or column lacks its {key!r}."
source_yaml_invalid:
  text: "{file}: {reason}"
