# Types.

# The most digits of each integer type below BIGINT.
integer_digits: {tinyint: 3, smallint: 5, mediumint: 8, int: 10, year: 4}
integer_bits: {tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64}
# Our type for each date and floating-point type.
other_types: {date: date, datetime: timestamp, timestamp: timestamp, float: double, double: double}
# The types that the server prints as ASCII, so that they need no conversion.
printable_types:
  [tinyint, smallint, mediumint, int, bigint, decimal, double, year, date, datetime, timestamp, time, uuid, inet4, inet6]
# The key types by which a table can be sliced. They sort as they compare, which ENUM, for one, does not.
sliceable_types: [tinyint, smallint, mediumint, int, bigint, char, varchar, decimal, date, datetime]

# Error codes.

# Those after which a load tries again. The server shut down, killed the query or the connection, or went silent; or a
# table was rebuilt under the snapshot.
connection_lost: [1053, 1317, 1412, 1927, 2006, 2013, 2055, 4031]
# Those of a query that took too long, each with the name of its limit in MySQL or MariaDB.
time_limits: {3024: max_execution_time, 1969: max_statement_time}
access_denied: [1045, 1227]
syntax_error: 1064
# A user who may run no stored function gets the second.
no_such_function: [1305, 1370]
# Matches OpenSSL's reasons for giving up on a server whose versions, ciphers or keys are all outdated.
old_tls: PROTOCOL|VERSION|HANDSHAKE_FAILURE|KEY_TOO_SMALL|LEGACY|NO_SHARED_CIPHER

# The options of a URL.

# Those that PyMySQL takes as an integer, and as a boolean. Any other stays text.
integer_option: \w+_timeout|client_flag
boolean_option: ssl_(check_hostname|verify_\w+|disabled)|compress|local_infile|use_unicode
# Those of TLS, each with its key in PyMySQL's `ssl` argument. Passed in that argument, a CA means that the certificate
# and its name are checked.
tls_options:
  {ssl_ca: ca, ssl_capath: capath, ssl_cert: cert, ssl_key: key, ssl_cipher: cipher, ssl_check_hostname: check_hostname}
# Further options that move into the `ssl` argument, if the URL has ssl_ca.
tls_options_with_a_ca: {ssl_verify_identity: check_hostname, ssl_verify_cert: verify_mode}

# The binary log.

# The types of events that change no row by themselves: stop, rotate, format, commit, table map, heartbeats, comments,
# and the transaction ids of MySQL and of MariaDB. Any other that is not a plain row event could.
harmless_event_types: [3, 4, 15, 16, 19, 27, 41, 29, 33, 34, 35, 42, 160, 161, 162, 163, 164]
# Matches the logged statements that change no row.
harmless_statement: BEGIN|COMMIT|SAVEPOINT \S+
