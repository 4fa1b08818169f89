source_still_read:
  text: "These of yours read {name}: {readers}. Change or delete them, and then remove it."
model_name_taken:
  text: "There is a model {model} already. Use another name for the source."
table_written_by_hand:
  text: This table is described in a file that was written by hand. Ask whoever wrote it.
column_is_extra:
  text: That column is an extra one of starloom.yml, and can only be changed there.

# Messages about a removal that cannot be finished. loaders/messages.py describes the fields.
not_removed_from_target:
  text: "{name} was not removed, and all its rows are still on the server. {cause}"
removal_unfinished:
  text: "{cause}\nSo the marts, the problems and their exports may still have rows of {name}."
  terminal: "`starloom remove {name}` does the rest."
  owner: “Try again” does the rest.
