# Messages about a removal that cannot be finished. loaders/messages.py describes the fields.
not_removed_from_target:
  text: "{name} was not removed, and all its rows are still on the server. {cause}"
removal_unfinished:
  text: "{cause}\nSo the marts, the problems and their exports may still have rows of {name}."
  terminal: "`starloom remove {name}` does the rest."
  owner: “Try again” does the rest.
