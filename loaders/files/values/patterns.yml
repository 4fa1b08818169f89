# The regular expressions by which files, cells, labels and titles are read. In one of them, @name stands for another, or
# for any item of that list in words.yml. @typed is the mark of a typed cell, which sheet.py describes.

# Text files.

# A first line such as sep=; by which a file tells Excel its delimiter.
delimiter_line: '(?i)"?sep=(.)"?[,;\t ]*(\r\n?|\n)'
# Lines whose quotes follow the standard, with no line break inside them. delimited.py fills in the {delimiter}.
standard_cell: '"(?:[^"\r\n]|"")*"| *(?:[^" \r\n{delimiter}][^\r\n{delimiter}]*)?'
standard_rows: '^(?:@standard_cell[\r\n{delimiter}])*@standard_cell$'
# A cell in a row whose quotes break the standard. The first form that ends with the cell wins. It is a verbose pattern,
# and delimited.py fills in its {fields}.
loose_cell: |
  (?: {space}"(?P<doubled>(?:[^"]|"")*+)"{space}                           # "24"" wide", as the standard has it
    | {space}"(?P<backslashed>(?:[^"\\]|\\.)*+)"{space}                    # "24\" wide"
    | {space}"(?P<unescaped>(?:(?!{delimiter}{space}")[^\r\n])*?)"{space}  # "24" wide"
    | (?P<bare>{space}(?:"[^"\r\n]*"|(?!"))[^{delimiter}\r\n]*)            # 24" wide, or "Best" chair
  ) (?: (?P<more>{delimiter}) | \r\n? | \n | \Z )

# Workbooks.

# What a spreadsheet writes for an error when it saves as text.
error: '^#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|NV|WERT!|BEZUG!|ZAHL!|VALEUR!)$'
# What is replaced in every cell: a text that each match has, the pattern, and what takes its place.
tidying:
  - [_x000, '_x000D_\n|_x000[AD]_', "\n"]
  - ["\r", '\r\n', "\n"]
  - ["\xa0", '\xa0', " "]
  - ['="', '^\s*="([^"]*)"\s*$', '\1']
# The parts of a number format that are no codes of a positive number: texts, padding, colours and further sections.
no_format_code: '"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^]]*\]|;.*'
# The codes of a format that shows a time and no day.
time_format: '[m: ]*(\[m|\[?[hs])[][hms:.,0 ]*(am/pm|a/p)? *'
# A date, or a number that has no exponent and at most 15 digits.
spelled_by_arrow: '^(-?[\d.]{1,15}|\d{4}-.*)$'
# These search one row's tag or one cell of an xlsx sheet, such as: c r="B7" s="3"><f>A7*2</f><v>12.5</v></c>
xlsx_place: '^[^>]*?\sr=.(?P<letters>[A-Z]*)(?P<digits>\d+)'
xlsx_style: '^c[^>]*?\ss=.(?P<style>\d+)'
xlsx_value: '<(\w+:)?(v|is)[\s>]'
xlsx_number: '[<:]v>\s*(?P<number>[-+.\d][-+.\deE]*)'
xlsx_no_number: '^[^>]*\st=.[^n]'
xlsx_long_number: '[<:]v>-?\d{16,}<'
xlsx_formula: '^c[^>]*>\s*<(\w+:)?f[\s>/]'
# A formula's text result may be empty.
xlsx_result: '[<:](v|is)(\s[^>]*[^/])?>[^<]|[<:]is>|^[^>]*\st=.str'
xlsx_merge: 'mergeCell\s+ref=.([A-Z]{1,3})(\d+):[A-Z]+(\d+)'

# Cells that hold numbers.

# A currency's sign, with any letters that go before it, as in R$.
currency_sign: "[A-Z]{0,3}[$¢-¥֏؋৳฿៛\u20a0-\u20c0]"
# What may be a currency.
unit: '@currency_sign|S/\.?|[^\W\d_]{1,4}\.?'
# Splits a cell into its digits and the signs and units around them. The dash of 12,- stands for no cents.
written_number: "\
  ([-+(]?) ?(?P<before>@unit)? ?([-+(]?) ?\
  (?:(?P<digits>[\\d.,']*\\d(?:[\\d.,' ]*\\d)?(?:[eE][-+]?\\d+)?[.,]?+)(?:(?<=[.,])--?)?+|--?)\
  ([-)]?) ?(?P<after>@unit|%)? ?([-)]?)"
# The digits of a number with the decimal mark POINT. GROUP, an apostrophe or a space parts its thousands.
digits: "\
  (?P<integer>[1-9]\\d{0,2}(?P<separator>[GROUP' ])(?:\\d{2,3}(?P=separator))*\\d{3}|\\d*)\
  (?:[POINT](?P<fraction>\\d*))?(?P<exponent>[eE][-+]?\\d+)?"
# The ending of 12.40 DR, which is negative, and of 12.40 CR.
debit_or_credit: '(?i)(?<![a-z]) ?(?:(?P<debit>DR)|CR)\.?$'
currency_of_format: "^[^\x04]*\x04(?P<currency>.+)"
percentage: '\d.*%$'
digit: '\d'
# A number that the least scale of a decimal holds.
short_fraction: '^@typed?-?(\d+[.,]|[1-9]\d?\d?((,\d{3})+\.|(\.\d{3})+,))\d{1,6}$'
integer: '^@typed?-?\d+(\.0)?$'
# Digits, with at most a minus and one mark.
bare_number: '^@typed?-?\d+([.,]\d+)?$'
# A cell with cents or a currency's sign.
money: '\d[.,]\d\d(\D{0,5})$|\p{Sc}'
# A cell such as 4.00 each. It lands as text, but a row of them is no header.
unit_price: '(?i)\W?\d[\d.,]* ?\W? ?@per_unit'
# An amount among words, as in from 4.00.
price_in_text: '(?<![\d.,/])\d+[.,]\d\d(?![.,/]?\d)|[$£€] ?\d'
# A code that looks like a number: 007, a phone number, a long id, 12E3, 4.00638E+12, an IP address or R100.
code_like_a_number: '^@typed?(0\d+|\+\d[\d ]{6,}|\d{15,}|\d+E\d+|\d([.,]\d+)?E\+0?(1[1-9]|2\d)|\d+(\.\d+){3}|[A-Z]+-?\d+)$'
# A number of 12 digits or more as Excel cuts it short in a text file, such as 4.00638E+12.
lost_digits: '^-?\d(([.,]\d{1,10})?E\+0?1[1-4]|([.,]\d{1,14})?E\+0?(1[5-9]|2\d))$'

# Cells that hold dates.

# Splits a cell into its date and any time of day.
day_and_time: '(?P<day>.+?)(?:(?:T|,? +(?:(?:-|at|um|à) )?)(?P<time>\d{1,2}[:h.]\d\d(?!\d|[.]\d{4}).*))?'
# A date such as 2024-3-4, 2024. 03. 04., 2024年3月4日 or 20240304.
year_first: '(\d{4})(?:[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)[.日일]?|(\d\d)(\d\d))'
# A date such as 03/04/2024 or 4. 3. 24.
year_last: '(?P<first>\d\d?)(?P<separator>[-/.]) ?(?P<second>\d\d?)\2 ?(?P<year>\d{4}|\d\d)(\.| ?[rг]\.?)?'

# Cells that need no parsing one by one, and so are set aside in bulk.

plain_number: '^(-?\d+|@typed-?\d+(\.\d+)?)$'
plain_datetime: '^@typed?\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?$'
plain_time: '[ T]([1-9]|0[1-9]|00:[0:]*[1-9])'
# These leave out 1.234 and the like, since a fraction of three digits could be thousands.
fraction_with_dot: '^-?(\d+\.(\d\d?|\d{4,})|(0|\d{4,}|[1-9]\d?\d?(,\d{3})+)\.\d+)$'
fraction_with_comma: '^-?(\d+,(\d\d?|\d{4,})|(0|\d{4,}|[1-9]\d?\d?(\.\d{3})+),\d+)$'

# Cells that hold no value.

dash: '^\p{Pd}+$'
# What people type where they have no value.
placeholder: '(?i)\W*|@no_value'
# In a total's row, a dash or n/a stands for nothing, and not for a sum of zero.
no_total: '(?i)^([\p{Pd}/?.]*|@no_value)$'

# Labels of rows.

total_word: "@total_prefix?@total"
# A cell that starts or ends with a word for a total. Excel's own subtotals put the word last.
total_label: "(?i)^(@total_word([ :(/-].*)?|.+ @total_word:?)$"
# A cell that has no other word.
bare_total_label: '(?i)^@total_word[ :\d]*$'
# Max and Min stand alone, since they also start names.
statistic_label: "(?i)^((.+ )?@mean|(average|avg) .+|@median|@min|@max|@row_count)[.:]?$"
balance_label: '(?i)^(\S+ ){0,2}@balance([ :].*)?$'
result_label: "(?i)^@result([ :(/].*)?$"
detail_label: '(?i).*:$|.*\b@detail\b'
trailer_label: '(?i)@trailer\W*'
page_number: '(?i)\b(page|seite|p[aá]gina)\W*\d+(\W*(of|von|de|sur)?\W*\d+)?'

# Titles of columns and sheets.

year: '(?:19|20)\d\d'
# These split a title such as 2026-03, March 2026 or Mar-26 into the year and the part of it.
year_and_part: '(?P<year>@year)(?:[-/. ]+|(?=\D))(?P<part>.+)'
part_and_year: '(?P<part>.+?)(?:[-/.,'' ]+|(?<=\D))(?P<year>@year)'
part_and_short_year: '(?P<part>\D+?|[QH]\d(?=\D))[-/.'' ]*(?P<year>\d\d)'
fiscal_year: 'FY ?(@year|\d\d)|@year/(20)?[2-9]\d'
# A month as 03.2026 or 2026.03, which is also a number.
dotted_month: '\d\d\.@year|@year\.\d\d'
# A month or a week by its number.
numbered_period: '(?i)(month|period|week|wk|kw|w|m|p) ?\d\d?|[1-9]|0[1-9]|[1-4]\d|5[0-3]'
# The title of a year's total, where it follows the months.
year_total: "(?i)(full |fiscal )?(year|annual|ytd|fy|jahr)( @year)?|@year ytd"
# The words of a title such as Transaction ID, which names the row in any table.
transaction_id: '(balance )?@transaction ?@identifier|@identifier (de |da |di )?(la )?@transaction'
# A title such as Card Last4.
last_digits: "(?i)last[ _]?(4|four)([ _]digits)?$"
# What spreadsheet programs call the first sheet, in several languages.
default_sheet_name: "(?i)(sheet|tabelle|feuil|hoja|blad|foglio) ?1?"
