# Messages about source databases. loaders/messages.py describes the fields.

# Connecting
not_a_url:
  # It does not quote the URL, which may hold a password.
  terminal: >-
    sources.{source}.url is not a URL such as mysql://user:password@host/database.
    In a password, write @ as %40, / as %2F and : as %3A.
  owner: "{source}: its address cannot be read. Enter it again."
url_without_database:
  terminal: "sources.{source}.url names no database. End it with /NAME."
  owner: "{source}: its address names no database."
faulty_url_option:
  terminal: "sources.{source}.url has a faulty option: {answer}."
  owner: "{source}: its address has a faulty option: {answer}."
  private: [answer]
unknown_url_option:
  terminal: "sources.{source}.url has an option that its driver lacks: {answer}"
  owner: "{source}: its address has an option that its driver lacks: {answer}"
  private: [answer]
missing_driver:
  terminal: "sources.{source}.url needs a driver for {scheme} ({answer}). Install it with pip."
  owner: "{source}: no driver for {scheme} is installed."
  private: [answer]
missing_sqlite_file:
  text: "{source}: there is no file {file}."
  terminal: "Check sources.{source}.url."
cannot_connect_to_source:
  text: "{source}: cannot connect to {host}: {answer}. {advice}"
  private: [answer]
check_source_address:
  text: "Check the host, port, user, password and database"
  terminal: "in sources.{source}.url."
  owner: "."
outdated_tls:
  text: "The server offers only an old version of TLS, and 1.2 or newer is needed. Ask the host to update it, or"
  terminal: "end sources.{source}.url with ?ssl_disabled=true to connect with no encryption."
  owner: "connect with no encryption."
source_connection_lost:
  text: "{source}: the connection was lost on every try: {answer}."
  terminal: "If the server is only slow, raise sources.{source}.timeout."
  remedy: [timeout]
  private: [answer]
source_database_error:
  text: "{source}: the database answered: {answer}. {advice}"
  private: [answer]
query_time_limit:
  text: >-
    The server's {limit} is too short. A table is read in short queries only if it has a primary key.
    Give it one, ask the host to raise {limit}, or load from a backup.

# The binary log
binlog_needs_mysql:
  terminal: "sources.{source}: changes: binlog works with MySQL and MariaDB only."
  owner: "{source}: following changes as they happen works with MySQL and MariaDB only."
  remedy: [no_binlog]

# Setting up a source's address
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
