# Messages about database servers. loaders/messages.py describes the fields.
server_refused:
  text: "{server} cannot be reached, or refused a statement.{answer:indent}"
  private: [answer]
unknown_driver_option:
  text: Its url has an option that PyMySQL does not take.
name_too_long_for_postgres:
  text: "PostgreSQL takes names of up to {most} bytes, and would cut {name!r} short. Give it a shorter name."
schema_has_no_location:
  text: "The schema {schema} has no location. Create it WITH (location = '...')."
table_files_not_written:
  text: "Cannot write to {location}, where Trino keeps its tables: {answer}"
  private: [answer]
statement_does_not_read:
  text: "`starloom query` only reads."
written_by_another_workspace:
  text: >-
    Another workspace ({writer}) writes {tables}, so this one has changed nothing there. Give each workspace a schema of
    its own.
  terminal: >-
    To take over, stop the other one, run `echo {writer} >> .starloom/take_over`, and try again.
  owner: Whoever set up Starloom can also have this one take over.
server_offers_no_tls:
  text: "{host} is on the internet and offers no TLS, so the rows could be read on the way. Ask its host to turn TLS on."
  terminal: >-
    To do without, end an export's url with ?{option}, or give a target `ssl_disabled: true` in profiles.yml.
