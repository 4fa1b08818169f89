# The faults of a cell, which are among those of an unreadable_value.
cell_holds_error:
  text: "{column} holds the error {cell}"
  private: [cell]
formula_without_value:
  text: "{column} is a formula with no stored value. Open and save the workbook"
merged_number:
  text: "{column} is a number merged over several rows, which could count once or in each. Unmerge it"
number_lost_digits:
  text: >-
    {column} has lost its last digits. Excel does that to a long number. Export the file again, and do not save it with
    Excel
percent_sign_missing:
  text: "{column} lacks the % of its column"
unexpected_percentage:
  text: "{column} is a percentage,"
  terminal: "and its column has no percent: true in the meta of its source's YAML"
  owner: in a column of plain numbers
  remedy: [percent]
cell_in_other_currency:
  text: "{column} is in {currency}, and other rows are in {usual}"
  terminal: >-
    . To load both, give {table} a varchar column with the meta {{holds: currency, from: {title:yaml}}} in its source's YAML
  remedy: [currency_column]
cell_beyond_header:
  text: 'the row has more cells than the header, from "{cell}"'
  private: [cell]

# How to end a problem about something that is not loaded. It is a fact of that problem.
how_to_leave_out:
  terminal: "To leave it out for good, put leave_out: {{{part}: [{title:yaml}]}} in the meta of {table} in its source's YAML."
  remedy: [leave_out]
how_to_leave_out_rows:
  terminal: "To leave it out for good, put leave_out: {{{part}: [{title:yaml}]}} in the meta of {table} in its source's YAML."
  remedy: [leave_out]
  private: [title]

# Remarks that are no problem. Only `add` shows them.
hidden_sheet:
  reason: hidden sheet
  text: to load it,
  terminal: name it after the path in `starloom add`
  owner: tick it among the sheets
title_row:
  reason: title
  text: it is above the header
page_break:
  reason: page break
  text: it repeats the header
total_checks_out:
  reason: total
  text: it checks out
column_of_totals:
  reason: total
  text: it is checked against its periods

# Remarks that are problems.
sheet_not_loaded:
  reason: sheet not loaded
  text: no table reads it. To load it, see that it has a header
  terminal: ", and repeat `starloom add {source}` with its path. {leave_out}"
  owner: .
  remedy: [more_tables]
table_not_loaded:
  reason: rows not loaded
  text: another table starts here. To load it, see that it has a header
  terminal: ", and repeat `starloom add {source}` with its path. {leave_out}"
  owner: .
  remedy: [more_tables]
rows_in_no_table:
  reason: rows not loaded
  text: they are in no table with a header. {leave_out}
rows_above_header:
  reason: rows not loaded
  text: it is above the header. Move it below. {leave_out}
second_table_joined:
  reason: second table
  text: >-
    the rows under this title were loaded into {table}, whose columns they have. If that is wrong, move them to a sheet of
    their own. {leave_out}
footer_not_loaded:
  reason: footer
  text: it is a note below the table, and is not loaded. {leave_out}
wrong_total_row:
  reason: total does not check out
  text: "{fault}. It is not loaded."
  terminal: "If it is no total, put totals: false in the table's meta. {leave_out}"
  remedy: [no_totals]
wrong_total_of_periods:
  reason: total does not check out
  text: "{column} is {amount}, but the row's periods add up to {sum}. {leave_out}"
  private: [amount, sum]
code_lost_digits:
  reason: digits lost
  text: >-
    {column} is written like 4.00638E+12 in {cells:,} of its cells, so their last digits are lost and they land empty. Excel
    does that to a long number. Export the file again, and do not save it with Excel.
new_file_column:
  reason: new column
  text: it is not loaded.
  terminal: >-
    To load it, add {{name: {name}, data_type: "{type}", config: {{meta: {{from: {title:yaml}, optional: true}}}}}} to the
    columns of {table} in its source's YAML, and {name} to stg_{identifier}.sql. {leave_out}
  remedy: [new_column]
amounts_land_as_text:
  reason: column is text
  text: it holds amounts, but lands as text.
  terminal: &retype 'In its source''s YAML, give {column} the data_type "{type}", or keep_text: true in its meta.'
  remedy: [column_type]
dates_land_as_text:
  reason: column is text
  text: it holds dates, but lands as text.
  terminal: *retype
  remedy: [column_type]
encoding_guessed:
  reason: encoding is a guess
  text: it is not Unicode, and was read as {guess}.
  terminal: &confirm >-
    If that is right, set encoding: {guess} for {source} in starloom.yml. If not, set the right one, or save the file as UTF-8.
  owner: &confirm_in_console If that reads right, confirm it. If not, choose another encoding.
  remedy: [encoding]
encoding_guessed_with_sample:
  reason: encoding is a guess
  text: "it is not Unicode, and was read as {guess}, which gives: {sample}."
  terminal: *confirm
  owner: *confirm_in_console
  remedy: [encoding]
  private: [sample]

# The fault of a wrong_total_row.
total_is_not_the_sum:
  text: "{column} is {amount}, but the rows above it add up to {sum}"
  private: [amount, sum]
total_of_nothing:
  text: it has no rows above it to add up
subtotal_unconfirmed:
  text: it is the sum of the rows below it, as in a pivot table, but no grand total confirms that

# The notes under a preview of `add`.
preview_problem:
  text: "Problem: {place} ({reason}): {remark}"
preview_left_out:
  text: "Left out: {place} ({reason}): {remark}"
preview_more_problems:
  text: And {more:,} more of that kind.
  terminal: "`starloom problems` lists them after a run."
preview_more_left_out:
  text: And {more:,} more of that kind.
