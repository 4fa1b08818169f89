# The part of MySQL's syntax that backups use.

# Regular expressions over bytes. In one of them, @name stands for another, a space for any white space, and a line
# break for nothing. Every repeat is possessive (*+). So nothing is tried twice, and a match takes linear time and no
# memory.
patterns:
  # Tokens.

  # A quoted text. One with a doubled quote, such as 'it''s', matches as two in a row.
  string: |
    '[^'\\]*+(?:\\.[^'\\]*+)*+'
    |"[^"\\]*+(?:\\.[^"\\]*+)*+"
  name: (?:`[^`]*+`)++|(?:"[^"]*+")++|[\w$\x80-\xff]++
  table: (?:(?P<database>@name)\.)?(?P<table>@name)
  token: '@string|@name|\S'
  # A comment, but none such as /*!40101 SET NAMES utf8 */, which a server runs. Version 999999 is run by none.
  comment: (?:--|#)[^\n]*+\n|/\*(?!!(?!999999))(?>.*?\*/)
  # What is quoted, or else a comment or a mark around a part that only some versions of MySQL run.
  quoted_or_comment: (@string|`[^`]*+`)|@comment|/\*!\d*|\*/
  # A string, or a double quote that starts none.
  any_quoted: '@string|"'
  literal: |
    (?P<number>[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)
    |(?P<word>(?i:NULL|TRUE|FALSE))
    |(?:_(?P<charset>\w+)\s*+)?(?:
      0x(?P<hex>[0-9a-fA-F]*+)
      |[xX]'(?P<quoted_hex>[0-9a-fA-F]*+)'
      |[bB]'(?P<bits>[01]{0,64})'
      |[nN]?(?P<string>(?=['"])(?:@string)*+)
    )
  # A value as mydumper writes one of the type JSON.
  converted: (?i)CONVERT\(\s*+(?P<literal>.*\S) USING UTF8(?:MB[34])?\)
  decimal: |
    '?-?\d+\.(\d{1,20})'?

  # A file, statement by statement.

  # What may stand between two statements.
  gap: (?:\s++|@comment)*+
  # Any statement, up to its semicolon.
  statement: (?:[^;'"`/#-]++|@string|`[^`]*+`|@comment|/(?!\*(?!!))|-(?!-))*+
  # The head of an INSERT: all that comes before its first row.
  insert: |
    (?i:(?:INSERT|REPLACE) (?:(?:DELAYED|IGNORE|LOW_PRIORITY) )*INTO @table\s*+
    (?:\((?P<columns>(?:[\s,]++|@name)*+)\)\s*+)?VALUES?)
  # Triggers and stored routines, which backups put between two DELIMITER lines.
  routines: |
    (?i:DELIMITER[\x20\t]++
    (?:[^\n]*+\n(?>.*?(?<=\n)DELIMITER[\x20\t]++(?=;[\x20\t\r]*+\n))|)
    ;[\x20\t\r]*+\n)
  next_statement: |
    (?P<gap>@gap)
    (?:@routines|(?P<insert>@insert)(?=\s*+\()|(?!(?i:DELIMITER)\s)(?P<statement>@statement);)

  # The rows of an INSERT, each in its brackets.

  unquoted: |
    [^'"();]*+
  arguments: \(@unquoted(?:@string@unquoted)*+\)
  row: \s*+\(@unquoted(?:(?:@string|@arguments)@unquoted)*+\)\s*+
  # Rows that are each followed by a comma, or by another INSERT. The scanner fills in its HEAD.
  rows: (?:@row(?:,|;\s*+HEAD(?=\s*+\()))*+
  # A clause that starts with ON ends the rows too, and is then read as a statement of its own.
  last_row: '@row(?:(?P<end>;|(?=[Oo]))|[^,])'

  # How the other statements start.

  create: (?i)CREATE (?:OR REPLACE )?TABLE (?P<if_new>IF NOT EXISTS )?@table\s*+\((?P<body>.*)
  alter: (?i)ALTER TABLE @table(?P<body>.*)
  empty: (?i)(?:TRUNCATE (?:TABLE )?|DELETE FROM )@table$
  drop: (?i)(?:DROP TABLE (?:IF EXISTS )?|CREATE .*?\bVIEW )@table
  use: (?i)USE\b\s*+(@name)
  set_names: (?i)SET NAMES ['"]?(\w+)
  # The rest of those that backups have. None of them changes a row.
  harmless: |
    (?i:$|@upsert$|(?:SET|LOCK|UNLOCK|START|STOP|BEGIN|COMMIT|CREATE(?! TABLE\b)|DROP|ALTER (?:DATABASE|SCHEMA|USER)
    |GRANT|REVOKE|(?:UN)?INSTALL|FLUSH|CHANGE|ANALYZE|SELECT|DO|PREPARE|EXECUTE|DEALLOCATE)\b)
  # What Adminer can put after the rows of an INSERT. It sets each column to the row's own value.
  upsert: ON DUPLICATE KEY UPDATE(?:\s*+(?P<column>@name)\s*+=\s*+VALUES\((?P=column)\),?)++

  # The words that start a clause which defines something else than a column.
  not_a_column: (?i)PRIMARY|UNIQUE|KEY|INDEX|FULLTEXT|SPATIAL|CONSTRAINT|FOREIGN|CHECK|PERIOD|VECTOR
  # The words that start a clause of ALTER TABLE which leaves the rows as they are.
  harmless_change: (?i)MODIFY|DISABLE|ENABLE|AUTO_INCREMENT|ENGINE|COMMENT

  # What the tools say in comments.

  # phpMyAdmin leaves this in the place of a table that it could not read.
  failed_export: |
    (?m)^-- Error reading (?:data|structure) for table (?:[^.:]*\.)?([^:]+):
  # When it was made, by mysqldump, phpMyAdmin in English, and Sequel Ace.
  date_comment: |
    (?m)^(?:--|#) (?:Dump completed on|Generation Time:)\x20
    (\d{4}-\d\d-\d\d \d\d?:\d\d:\d\d|\w{3} \d\d?, \d{4} at \d\d:\d\d [AP]M)
  database_comment: |
    (?m)^-- Host:[^\n]*\x20Database:\x20(\S+)

# What ends a whole backup: the line that promises a mark, the mark itself, and the code of the message for its absence.
end_marks:
  - promise: ^-- (MySQL|MariaDB) dump \d
    mark: ^-- Dump completed
    code: dump_lacks_closing_comment
  - promise: ^SET @OLD_CHARACTER_SET_CLIENT\b
    mark: ^SET CHARACTER_SET_CLIENT ?= ?@OLD_
    code: dump_lacks_closing_set
  - promise: ^START TRANSACTION
    mark: ^COMMIT
    code: dump_lacks_commit
  - promise: ^LOCK TABLES
    mark: ^UNLOCK TABLES
    code: dump_lacks_unlock

# What a backslash makes of the character after it. Any other stands for itself.
escapes: {"0": "\0", b: "\b", "n": "\n", r: "\r", t: "\t", Z: "\x1a", "%": '\%', _: '\_'}

type_synonyms: {integer: int, bool: tinyint, boolean: tinyint, numeric: decimal, real: double}
system_databases: [mysql, sys, information_schema, performance_schema, phpmyadmin]
# Python's names for the encodings in which half a character can look like a backslash.
unsafe_encodings: [big5, cp932, cp950, gb18030, gbk, shift_jis]
