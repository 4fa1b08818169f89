# Files that cannot be found.
neither_file_nor_url:
  text: That is neither a file nor a URL. A URL starts with mysql:// or the like.
path_is_a_folder:
  text: "There is no file {file}. It is a folder: write {file}/*.csv or the like."
no_such_file:
  text: There is no file {file}. Put it back, or
  terminal: correct the path in starloom.yml.
  owner: upload it.
file_unreadable:
  text: "Cannot read {file}: {reason}."

# A cause here starts with no subject, as in "is over the limit".
file_refused:
  text: "{file} {cause}"

# Files that are over a limit.
file_too_large:
  text: "{file} is over the limit of {megabytes} MB a file. Split it, and use a glob."
too_many_cells:
  text: "is over the limit of {limit:,} cells. Split it, and use a glob."
too_much_text:
  text: "is over the limit of {megabytes} MB of text in a sheet. Split it, and use a glob."
html_too_large:
  text: "is over the limit of {megabytes} MB or {tags:,} tags for HTML. Split it, and use a glob."
too_large_unpacked:
  text: "{file} is over the limit of {megabytes} MB unpacked. Split it, and use a glob."
workbook_too_large:
  text: "unpacks to over the limit of {megabytes} MB."

# Files that cannot be read as sheets.
not_a_text_file:
  text: "{file} is not a text file. Save it as CSV or xlsx, or"
  terminal: "set encoding: for its source."
  owner: set its encoding.
  remedy: [encoding]
file_not_in_encoding:
  text: "{file} cannot be read as {encoding}."
  terminal: "Set encoding: for its source."
  owner: Set its encoding.
  remedy: [encoding]
quote_never_closed:
  text: "row {row}: a quote is never closed, or a cell is longer than {limit:,} characters."
damaged_workbook:
  text: >-
    {file} cannot be read as a workbook ({kind}). It is damaged, or has a password. Remove any password, and save it again
    as xlsx.
no_readable_sheet:
  text: "has no sheet that can be read. If it is Strict Open XML, save it as plain xlsx."
unsupported_format:
  text: "is {format}, which Starloom does not read. Save its table as xlsx or CSV."
format_pdf: {text: a PDF}
format_web_archive: {text: a web archive}
format_gzip: {text: compressed}
format_rtf: {text: rich text}
format_xlsb: {text: a binary workbook (xlsb)}
format_zip: {text: a zip archive}
format_markup: {text: XML or HTML with no table in it}

# Files in which a table or its columns cannot be found.
file_is_empty:
  text: "{file} is empty."
file_has_no_header:
  text: "{file} has no row that looks like a header. Add one that names the columns."
no_sheet_to_add:
  text: "{file} has no sheet {sheet!r}."
  terminal: To add several files, put quotes around the pattern.
no_sheet_of_source:
  text: "{file} has no sheet {sheet!r}. It has {sheets!r}."
  terminal: If the sheet has another name, give that as sources.{source}.sheet.
  remedy: [sheet]
no_sheet_of_table:
  text: "{file} has no sheet {sheet!r}. It has {sheets!r}."
  terminal: If the sheet has another name, give that as {table:key}.from.
  remedy: [names]
table_on_several_sheets:
  text: "{file} has the columns of {table} on the sheets {sheets!r}."
  terminal: "Choose one with sheet:."
  owner: Which is it?
  remedy: [names]
title_used_twice:
  text: "{place} has the column {column!r} twice. Rename one."
file_lacks_columns:
  text: "{file} has no column {columns!r}. {header}"
  terminal: &rename >-
    If a column has another name, give that under {table:key}.columns. One that only some files have needs optional: true
    in its source's YAML.
  remedy: [names]
file_of_another_kind:
  text: "{file} is not the kind of export that is read: it has no column {columns!r}. {help}"
file_lacks_periods:
  text: "{file} has no column for a month or another period. {header}"
  terminal: *rename
header_not_found: {text: "No row has any of these titles, or the file is empty."}
header_not_under_title: {text: "It has no header under the title {title!r}."}
header_in_row: {text: "Its header seems to be row {row}."}
header_with_titles: {text: "Its header seems to be row {row}: {titles}."}
file_column_is_gone:
  text: "{file} no longer has the column {column!r}."
  terminal: If it is gone for good, run once with --full-refresh.
  remedy: [gone_for_good]

# Cells that can be read in two ways.
ambiguous_number:
  text: >-
    {file} row {row}, column {column!r}: the mark in the number can be for decimals or for thousands, and nothing in the file settles
    it.
  terminal: 'Set decimal: "." or decimal: "," for this source in starloom.yml.'
  remedy: [decimal_mark]
ambiguous_date:
  text: "{file} row {row}, column {column!r}: the date can have the day or the month first, and nothing in the file settles it."
  terminal: 'Set date_format: "{day_first}" or "{month_first}" for this source in starloom.yml.'
  remedy: [date_order]

# The faults of a cell, which are among those of an unreadable_value.
not_a_number_with_mark:
  text: '{column}: {cell:quoted} is not a number'
  terminal: "(with decimal: {mark})"
  owner: (with {mark} for decimals)
  private: [cell]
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
  text: 'the row has more cells than the header, from {cell:quoted}'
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
  text: it has amounts, and is above the header. Move it below. {leave_out}
second_table_joined:
  reason: second table
  text: >-
    the rows under this title were loaded into {table}, whose columns they have. If that is wrong, move them to a sheet of
    their own. {leave_out}
footer_not_loaded:
  reason: footer
  text: it is a note below the table, and is not loaded. {leave_out}
rows_repeated:
  reason: rows repeated
  remedy: [repeats]
  text: "{file} has this row too. With {rows:#row} in both files, each counts twice, which is wrong if the downloads overlap."
  terminal: >-
    To count them once, put count_repeats: false in the meta of {table} in its source's YAML. If they are separate entries,
    put count_repeats: true.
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
total_of_one_row:
  text: it only repeats the row above it, which does not prove that it is a total
wrong_statistic:
  text: it is not the average, or the other figure that it names, of the rows above it
total_of_nothing:
  text: it has no rows above it to add up
subtotal_unconfirmed:
  text: it is the sum of the rows below it, as in a pivot table, but no grand total confirms that

# The notes under a preview of `add`.
preview_problem:
  text: "Problem: {place} ({reason}): {remarks:join; }"
preview_left_out:
  text: "Left out: {place} ({reason}): {remarks:join; }"
preview_more_problems:
  text: And {more:,} more of that kind.
  terminal: "`starloom problems` lists them after a run."
preview_more_left_out:
  text: And {more:,} more of that kind.
