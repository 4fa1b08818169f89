# What `add` makes of the name of a column and of its cells. Names are in snake_case.

# The names of columns that seem to hold a secret.
secret: "pass_?word|passwd|passphrase|passwort|(^|_)((user)?pass|salt|pin|hash)$\
  |(^|_)(secrets?|pwd?|token|otp|totp|cvv|cvc|ssn|credentials?)(_|$)\
  |(api|access|private|encryption|auth|license|session)_?(key|token|code)|(card|(^|_)cc)_?(num|no$)|session_id"
# Those of them under which even a plain word is a secret.
surely_secret: 'pass_?word|passwd|passphrase|passwort|^(user_?)?pass$|(^|_)(secrets?|pwd?|credentials?)$'
card_number: '(card|cc)_?(num|no$)'

# Arrow patterns for cells: one that is no secret under any name, one that looks like a key, and a whole card number.
harmless_cell: '\W*|y|n|yes|no|true|false|pass|fail|\d\d?|\D?\d+[.,]\d{1,2} ?\D?|\d{4}-\d\d-\d\d.*'
key_cell: '^\S{12,}$|\d\S\S|\S\d\S|\S\S\d'
card_cell: '(\d[ -]?){12}|E\+1\d'

# A table of settings, and the columns that make any table one of keys and values.
settings_table: 'setting|config|options$|param|preference|variable'
key_column: '(^|_)(key|name|path|param|parameter|setting|option|variable|property|code|k)$'
value_column: '(^|_)(val|value|v|data)$'

# The usual names of a column that holds the time of a row's last change.
watermarks: [updated_at, modified_at, date_modified, last_modified, last_update, updated_on]
