# The messages that rules.yml names. loaders/messages.py describes the fields.
whole_shop_refused:
  text: That database is an OpenCart shop, whose tables hold mail passwords, payment keys and customers' details.
  terminal: >-
    Add it under a new name with no tables, which copies none of those. As {name}, name only tables that a source of
    the kind {kind} leaves.
  owner: Add it as “Your OpenCart shop”, which copies none of those.
personal_columns_left_out:
  text: "Left out of {their_table}, as they are about the shop's customers or logins: {columns}."

# The problem that erasing.py files.
shop_secrets_were_copied:
  reason: exposed secrets
  text: >-
    {table} has an OpenCart shop's settings. Whoever could read the warehouse may have seen its mail password, its
    encryption key and its payment keys, so change those in the shop. They are now erased here, and no longer copied.
  terminal: >-
    To end this problem, then give its column value the meta `only_where: {{{key}: [config_name]}}` in
    _{source}__sources.yml, with any keys that you want copied.
  owner: Then ask whoever set up Starloom to end this problem.
