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
no_tls:
  text: "The server is on the internet and offers no TLS, so its rows could be read on the way. Ask the host to turn it on, or"
  terminal: &without_tls "end sources.{source}.url with ?{option} to connect with no encryption."
  owner: &tick_without_tls "tick “Connect with no encryption”."
source_offers_no_tls:
  text: "{source}: the server is on the internet and offers no TLS to this driver. Ask the host to turn it on, or"
  terminal: *without_tls
  owner: *tick_without_tls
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
row_over_packet_limit:
  text: "{table}: a row is larger than the server's max_allowed_packet. Raise that setting."

# Finding the declared tables and columns, in a database or in its backup
source_lacks_table:
  text: "{source}: there is no table {their_table!r} {searched}. {advice}"
source_lacks_column:
  text: "{source}: table {their_table!r} has no column {column!r} {searched}. {advice}"
searched_database:
  text: that this user may read
nearest_in_source:
  text: "{searched} (the nearest is {nearest!r})"
accept_loss_of_optional:
  terminal: If it is gone for good, run once with --full-refresh.
  remedy: [gone_for_good]
rename_source_table:
  terminal: &rename_table If it has another name, give that as {table:key}.from.
  owner: &pick_again If it has another name now, pick that.
  remedy: [names]
rename_source_column:
  terminal: &rename_column If it has another name, give that under {table:key}.columns.
  owner: *pick_again
  remedy: [names]
# A source with `prefixed: true` is an application's database, whose names nobody chooses. So an owner is not asked for one.
rename_fixed_table:
  terminal: *rename_table
  owner: &is_it_whole Is it the whole database?
rename_fixed_column:
  terminal: *rename_column
  owner: *is_it_whole
several_prefixes:
  text: "{source}: the database holds several sets of its tables, with the prefixes {prefixes!r}."
  terminal: Choose one with sources.{source}.prefix.
  remedy: [prefix]

# A source's `tables:` in starloom.yml
table_option_unknown:
  text: "{setting} has no {name!r}. Its keys are our names: {known}."
cannot_do_without:
  terminal: "{setting}: {name!r} cannot be skipped. It is a key, a filter or the last table, or Starloom's models need it."
  owner: "The source cannot do without {name!r}. To do without all of it, remove the source."
extra_column_name_invalid:
  text: "{setting}: {column!r} cannot be the name of a column of raw."
extra_column_read_already:
  text: "{setting}: {column!r} is read already, as {name}. Take it out."
extra_column_type_invalid:
  text: "{setting}: {reason}."

# Faults of an unreadable_value
too_many_places:
  text: "{column} has more places than"
  terminal: "{type}. Declare more, or double to round it"
  owner: can be kept exactly
  remedy: [rounding]
before_year_one:
  text: "{column} is before the year 1"

# The binary log
binlog_off:
  text: >-
    {source}: the server's binary log is off.
    Put log_bin, server_id=1 and binlog_format=ROW under [mysqld] and restart it, or
  terminal: "remove changes: binlog."
  owner: have Starloom compare the rows at each update.
  remedy: [no_binlog]
binlog_skips_database:
  text: "{source}: binlog_do_db or binlog_ignore_db keeps {database} out of the log."
  remedy: [no_binlog]
binlog_needs_grants:
  terminal: |-
    {source}: changes: binlog needs two more privileges. As an administrator, run:
    GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO '{user}'@'{host}';
  owner: |-
    {source}: following changes as they happen needs two more privileges. As an administrator, run:
    GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO '{user}'@'{host}';
  remedy: [no_binlog]
binlog_needs_mysql:
  terminal: "sources.{source}: changes: binlog works with MySQL and MariaDB only."
  owner: "{source}: following changes as they happen works with MySQL and MariaDB only."
  remedy: [no_binlog]
filter_needs_numbers:
  text: "A filter or only_where of {table} has a word for {column!r}, which holds numbers. Give numbers, true or false."
filter_column_has_rule:
  text: "{setting}: Starloom copies only a part or a hash of {column!r}, or filters by it already. Filter by another column."
