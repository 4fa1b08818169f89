# How each server takes DuckDB's values.
#
#   types      for each type of DuckDB's, the server's type and the name of its literal. A decimal keeps its digits, and
#              a type that is not listed goes as text
#   literals   DuckDB SQL that writes a value as the server reads it. DuckDB does that far faster than a driver
#   value      the same for a literal that may be NULL
#   row        the same for a list of those

mysql:
  # A tuple of VALUES.
  row: "'(' || concat_ws(',', {}) || ')'"
  value: coalesce({}, 'null')
  literals:
    plain: cast({0} as varchar)
    # MySQL has no infinity and no NaN. Its own division by 0 gives NULL.
    float: case when isfinite({0}) then printf('%.16e', {0}) end
    bytes: >-
      'x''' || hex({0}) || ''''
    quoted: >-
      '''' || cast({0} as varchar) || ''''
    utc: >-
      '''' || cast(timezone('UTC', {0}) as varchar) || ''''
    text: >-
      '''' || replace(replace(cast({0} as varchar), '\', '\\'), '''', '''''') || ''''
  types:
    text: {type: longtext, literal: text}
    decimal: {type: "decimal{digits}", literal: plain}
    boolean: {type: boolean, literal: plain}
    tinyint: {type: tinyint, literal: plain}
    smallint: {type: smallint, literal: plain}
    integer: {type: integer, literal: plain}
    bigint: {type: bigint, literal: plain}
    hugeint: {type: "decimal(39, 0)", literal: plain}
    utinyint: {type: tinyint unsigned, literal: plain}
    usmallint: {type: smallint unsigned, literal: plain}
    uinteger: {type: integer unsigned, literal: plain}
    ubigint: {type: bigint unsigned, literal: plain}
    uhugeint: {type: "decimal(39, 0)", literal: plain}
    float: {type: double, literal: float}
    double: {type: double, literal: float}
    date: {type: date, literal: quoted}
    time: {type: time(6), literal: quoted}
    timestamp: {type: datetime(6), literal: quoted}
    timestamp_s: {type: datetime(6), literal: quoted}
    timestamp_ms: {type: datetime(6), literal: quoted}
    timestamp with time zone: {type: datetime(6), literal: utc}
    uuid: {type: char(36), literal: quoted}
    blob: {type: longblob, literal: bytes}
  # The other way: DuckDB's type for each of PyMySQL's FIELD_TYPE codes. Any other comes as text.
  results:
    1: bigint       # TINY
    2: bigint       # SHORT
    3: bigint       # LONG
    4: double       # FLOAT
    5: double       # DOUBLE
    7: timestamp    # TIMESTAMP
    8: bigint       # LONGLONG
    9: bigint       # INT24
    10: date        # DATE
    12: timestamp   # DATETIME
    246: decimal(38, {scale})   # NEWDECIMAL

postgres:
  # A line in the text format of COPY.
  row: concat_ws(chr(9), {})
  value: coalesce({}, '\N')
  literals:
    plain: cast({0} as varchar)
    bytes: >-
      '\\x' || hex({0})
    # PostgreSQL's text cannot hold a NUL.
    text: >-
      replace(replace(replace(replace(replace(cast({0} as varchar),
      '\', '\\'), chr(9), '\t'), chr(10), '\n'), chr(13), '\r'), chr(0), chr(65533))
  # Spelled as format_type() gives them.
  types:
    text: {type: text, literal: text}
    decimal: {type: "numeric{digits}", literal: plain}
    boolean: {type: boolean, literal: plain}
    tinyint: {type: smallint, literal: plain}
    smallint: {type: smallint, literal: plain}
    integer: {type: integer, literal: plain}
    bigint: {type: bigint, literal: plain}
    hugeint: {type: "numeric(39,0)", literal: plain}
    utinyint: {type: smallint, literal: plain}
    usmallint: {type: integer, literal: plain}
    uinteger: {type: bigint, literal: plain}
    ubigint: {type: "numeric(39,0)", literal: plain}
    uhugeint: {type: "numeric(39,0)", literal: plain}
    float: {type: real, literal: plain}
    double: {type: double precision, literal: plain}
    date: {type: date, literal: plain}
    time: {type: time without time zone, literal: plain}
    timestamp: {type: timestamp without time zone, literal: plain}
    timestamp_s: {type: timestamp without time zone, literal: plain}
    timestamp_ms: {type: timestamp without time zone, literal: plain}
    timestamp with time zone: {type: timestamp with time zone, literal: plain}
    interval: {type: interval, literal: plain}
    uuid: {type: uuid, literal: plain}
    blob: {type: bytea, literal: bytes}

# The DuckDB types whose values its own hash tells apart well.
plain_types: [tinyint, smallint, integer, bigint, boolean, date, timestamp]
# With decimals, the types that Parquet and both servers keep and compare exactly.
key_types: [tinyint, smallint, integer, bigint, boolean, date, timestamp, uuid, varchar]
