# Messages about adding a database or its backup. loaders/messages.py describes the fields.
no_readable_tables:
  text: "{source}: the database has no table that this user may read."
tables_not_added:
  text: "{source}: {reason}"

# Notes on what is added
table_without_columns_left_out:
  text: "Left out {their_table}, as its columns cannot be seen. A backup may show none for an empty table."
backup_without_types:
  text: "The backup has no types and no key for {their_table}."
  terminal: Give them in _{source}__sources.yml.
  owner: Its columns are read as text.
secret_columns_left_out:
  text: "Left out of {their_table}, as they look like secrets: {columns}."
setting_values_left_out:
  text: "Left out of {their_table}, as a setting can be a secret: {columns}."

# The address, in a terminal and in the console's form
password_inside_option:
  text: "That URL has a password inside an option. Put all of it in a variable, and add '${{NAME}}'."
form_database_kind:
  text: "Choose the kind of database."
form_database_host:
  text: "The server is a name such as db.example.com, or an IP address. The port has a field of its own."
form_database_port:
  text: "The port is a number from 1 to 65535. Leave it empty for the usual one."
form_database_name:
  text: "Type the name of the database. It cannot have any of / ? @ % {{ }}."
form_database_user:
  text: "Type the user."
form_database_login_lines:
  text: "The user and the password are one line each."
form_password_again:
  text: "Type the password again. The stored one is only sent as it was set up."
form_password_needed:
  text: "Type the password. If the database asks for none, any will do."
