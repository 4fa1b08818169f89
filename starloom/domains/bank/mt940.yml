# The regular expressions by which mt940.py reads a statement, and the ways in which banks stray from the standard.

patterns:
  # Just before a statement's first tag, at the start of a line or of the body of a SWIFT message.
  statement_start: '(?m)(?:^|(?<=\{4:))(?=:20:)'
  # The control characters around a message, and any indent of a tag.
  padding: '(?m)[\x01\x03\ufeff]|^[ \t\x01\x03\ufeff]+(?=:\w{2,3}:|[-{])'
  statement_number: '(?m)^:28C?:(.*)\n'
  # A statement's number and its page.
  standard_number: '(\d{1,5})(?:/?(\d{1,5}))?'
  narrative: '(?ms)^:86:(.*?)(?=\n:(?:6\d[FM]?|86|NS):|\Z)'
  # What banks write where there is no reference, or where it is in another field.
  no_reference: '(?i)NONREF|NOTPROVIDED|[EKMP]REF\+?|MARF'

  # A transaction code and the mark that starts each numbered subfield, as in 166?00CREDIT?20Order 7.
  numbered_start: '\s*\d{3}([?>^~<])\d\d'
  purpose_code: '2\d|6[0-3]'
  # What starts a part of a German purpose. EREF is the payer's reference, and SVWZ the text.
  sepa_keyword: '(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC|PURP)(?:\+|(?<=EREF):)'
  # A bank can put notes of its own after the reference, such as BIC: and the payer's bank.
  note_start: ' ?\b(?=(?:BIC|IBAN|MREF|CRED|ABW[AE]|MTLG):)'
  # What starts a part of a Dutch narrative, as in /NAME/A shop/REMI/Order 7.
  code_word: '/(TRTP|EREF|PREF|IREF|MARF|CSID|RTRN|ORDP|BENM|CNTP|NAME|ADDR|IBAN|BIC|ID|REMI|PURP|ULT[BCD]|ISDT|OCMT|EXCH|CHGS)/'

# What is replaced in a statement before the library reads it, in this order.
repairs:
  # The library would refuse a minus.
  '^(:6[02][FM]?:)[DC](\d{6}[A-Z]{3})-': '\1D\2'
  '^(:61:[\d ]+)[DC]([A-Z]?)-': '\1D\2'
  '^(:61:[\d ]+R[DC][A-Z]?)-': '\1'
  # It would stop reading an amount at a decimal point, and say nothing.
  '^(:6[02][FM]?:[DC]\d{6}[A-Z]{3}\d+|:61:[\d ]+R?[DC][A-Z]?\n? ?\d+)\.': '\1,'
  # It would overwrite an entry that has no transaction type with the next. NMSC is the type "miscellaneous".
  '^(:61:[\d ]+R?[DC][A-Z]?\n? ?[\d,]+)(?![\d,]|[A-Z][A-Z0-9 ]{3})': '\1NMSC'
  # It would give the notes after the closing balance to the last entry.
  '(\n:62[FM]?:.*)(?:\n(?!:6[012]).*)*\Z': '\1'
