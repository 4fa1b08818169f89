# Each data_type that the source YAML may name, besides decimal(p,s). ColumnType describes the fields.
data_types:
  varchar: {kind: text}
  text: {kind: text}
  integer: {kind: integer, whole_digits: 10}
  bigint: {kind: integer, whole_digits: 19}
  double: {kind: float}
  boolean: {kind: boolean}
  date: {kind: date}
  timestamp: {kind: timestamp}

# The pattern that text must match before it is cast to a type of each kind. DuckDB's casts are lenient: alone, they
# would read 1.5 as the integer 2, and 03-04-24 as a day in the year 3.
patterns:
  integer: '[+-]?\d+(\.0*)?'
  decimal: '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?'
  date: &iso '\d{4}-\d\d-\d\d([ T].*)?'
  timestamp: *iso

# The code of the message for a value that cannot be cast to a type of each kind.
faults:
  integer: not_a_whole_number
  decimal: not_a_decimal
  float: not_a_number
  boolean: not_a_boolean
  date: not_a_date
  timestamp: not_a_time
