# Each server's type for a type of DuckDB's. A decimal keeps its digits, and any other type goes as text.
# PostgreSQL's types are spelled as format_type() gives them.
boolean: {mysql: boolean, postgres: boolean}
tinyint: {mysql: tinyint, postgres: smallint}
smallint: {mysql: smallint, postgres: smallint}
integer: {mysql: integer, postgres: integer}
bigint: {mysql: bigint, postgres: bigint}
hugeint: {mysql: "decimal(39, 0)", postgres: "numeric(39,0)"}
utinyint: {mysql: tinyint unsigned, postgres: smallint}
usmallint: {mysql: smallint unsigned, postgres: integer}
uinteger: {mysql: integer unsigned, postgres: bigint}
ubigint: {mysql: bigint unsigned, postgres: "numeric(39,0)"}
uhugeint: {mysql: "decimal(39, 0)", postgres: "numeric(39,0)"}
float: {mysql: double, postgres: real}
double: {mysql: double, postgres: double precision}
date: {mysql: date, postgres: date}
time: {mysql: time(6), postgres: time without time zone}
timestamp: {mysql: datetime(6), postgres: timestamp without time zone}
timestamp_s: {mysql: datetime(6), postgres: timestamp without time zone}
timestamp_ms: {mysql: datetime(6), postgres: timestamp without time zone}
timestamp with time zone: {mysql: datetime(6), postgres: timestamp with time zone}
interval: {postgres: interval}
uuid: {mysql: char(36), postgres: uuid}
blob: {mysql: longblob, postgres: bytea}
