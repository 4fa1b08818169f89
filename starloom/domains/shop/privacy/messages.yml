# The messages that rules.yml names. loaders/messages.py describes the fields.
whole_shop_refused:
  text: That database is an OpenCart shop, whose tables hold mail passwords, payment keys and customers' details.
  terminal: Add it as {kind}, which copies none of those. As {name}, name only tables that {kind} leaves.
  owner: Add it as “Your OpenCart shop”, which copies none of those.
personal_columns_left_out:
  text: "Left out of {their_table}, as they are about the shop's customers or logins: {columns}."
