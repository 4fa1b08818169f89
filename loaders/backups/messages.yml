# Messages about backups. loaders/messages.py describes the fields. None quotes a value from a file.

# Opening a file
backup_unreadable:
  text: "Cannot read {file}: {reason}."
backup_in_other_archive:
  text: "{file} is packed in a way that cannot be read. Unpack it: .sql, .sql.gz and .zip will do."
backup_cannot_be_unpacked:
  text: "{file} was cut short or is damaged: it cannot be unpacked. Download it again."
backup_zip_without_sql:
  text: "{file} holds no .sql file. If it has spreadsheets, unpack it and add those."
backup_zip_has_password:
  text: "{file} has a password. Unpack it, or zip it without one."
backup_too_large:
  text: >-
    {file} is over the limit of {gigabytes} GB unpacked. Back up only the tables that you need, or connect to the database.
backup_changed_while_read:
  text: "{file} changed while it was read. Run again once it is complete."
backup_encoding_unsafe:
  text: "{file} cannot be read as {encoding}. Export it as utf8mb4, and give no encoding for it."

# A file that is no whole backup, and then each `damage` that it can have
backup_not_whole:
  text: "{file} {damage}. Replace it with a whole backup"
  terminal: ", or delete it."
  owner: "."
dump_without_tables:
  text: "is empty, or is no backup: it has no table"
dump_archive_cut_short:
  text: "was cut short or is damaged: it cannot be unpacked to its end"
dump_statement_cut_short:
  text: "was cut short or is damaged: the statement after line {line} has no end"
dump_lacks_closing_comment:
  text: "was cut short: it lacks the closing comment of mysqldump at its end"
dump_lacks_closing_set:
  text: "was cut short: it lacks the closing SET at its end"
dump_lacks_commit:
  text: "was cut short: it lacks a COMMIT at its end"
dump_lacks_unlock:
  text: "was cut short: it lacks an UNLOCK TABLES at its end"
dump_lacks_empty_line:
  text: "was cut short: it lacks the empty line that ends each of its tables"
dump_is_utf16:
  text: "is UTF-16, as PowerShell's > saves it. Have mysqldump save it, with --result-file"
dump_of_postgresql:
  text: is a backup of PostgreSQL, and only those of MySQL and MariaDB can be read
dump_has_other_statement:
  text: >-
    has a statement that no backup of MySQL has, which ends at line {line}.
    Only tables and their rows are read, and nothing is run
dump_insert_has_more_than_rows:
  text: has more than rows in the INSERT at line {line}
dump_row_too_large:
  text: >-
    is damaged at line {line}, or has a row there that is over the limit of {megabytes} MB.
    Leave that table out of the backup
dump_row_of_wrong_width:
  text: "is damaged: a row of {their_table} does not have {width} values"

# Several files
backups_would_mix:
  text: >-
    {file} lacks the table {their_table}, which has rows in {files}, and two backups are never mixed.
    Make a backup with every table. If that table is gone for good, delete the older backups and
  terminal: run once with --full-refresh.
  owner: accept the loss.
  remedy: [gone_for_good]
backups_of_several:
  text: >-
    {source}: its backups seem to be of more than one {kind}. {file} has {rows}. {other} Keep only the backups of one.
backup_has:
  text: "{file} has {rows}."
backup_in_parts:
  text: >-
    {files:join and } both have the table {their_table}. If they are parts of one backup, join them.
    If not, delete the older one.
backups_of_different_databases:
  text: >-
    {files:join and } both have the table {their_table}, from different databases.
    Give a path that matches the files of only one.

# Tables and columns
searched_backup:
  text: "in {file}"
backup_export_failed:
  text: "{file} says that phpMyAdmin could not read {their_table}. Repair it, and export again."
backup_without_column_names:
  text: >-
    {file} does not name the columns of {their_table}.
    Make the backup with the tables' structure, and not with their data alone.

# Faults of an unreadable_value
not_a_literal:
  text: "{column} is not a plain value"
not_in_backup_encoding:
  text: "{column} is not valid {encoding}."
  terminal: If the backup has another encoding, give that as encoding
  owner: The backup may have another
  remedy: [encoding]
