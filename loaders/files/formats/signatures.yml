# How a file's format is told. In each table, the first pattern that is found wins. A format is the name of its module
# here, or else starts with format_ and is the code of a message that names one which cannot be read.

by_first_bytes:
  zip: '^PK\x03\x04'
  # A compound document, or the first record of a bare workbook.
  xls: '^(\xd0\xcf\x11\xe0|\x09\x00\x04\x00|\x09[\x02\x04]\x06\x00|\x09\x08)'
  parquet: '^PAR1\x15'
  'format_pdf': '^%PDF'
  'format_web_archive': '^MIME-Version:'
  'format_gzip': '^\x1f\x8b'
  'format_rtf': '^\{\\rtf'
  text: ''

# The names in a zip, each on a line.
by_members:
  ods: '(?m)^content\.xml$'
  'format_xlsb': '(?m)^xl/workbook\.bin$'
  xlsx: '(?m)^\[Content_Types\]\.xml$'
  'format_zip': ''

by_text:
  delimited: '(?i)^(?!\s*<(\?xml|!|(html|head|meta|style|body|div|table|workbook|h\d|p|b|br)\b))'
  spreadsheet_ml: '(?s)^.{0,2000}?<(\w+:)?Workbook\b'
  html: '(?i)<table[\s>]'
  'format_markup': ''
