# Why a whole file gives no statements. These are among the faults of an unreadable_value.
damaged_statement_zip: {text: it is a zip file that is damaged or has a password}
nested_statement_zip: {text: "it is a zip file that is cut short, or inside another"}
not_a_statement: {text: "it is neither camt.053 nor MT940, whose statements start with :20:"}
mt940_without_start: {text: "an MT940 statement starts with a line :20:, and its first has none"}
camt_account_report: {text: "it is an account report (camt.052). Only statements are read, which are camt.053"}
camt_notification: {text: "it is a notification (camt.054). Only statements are read, which are camt.053"}
xml_without_statement: {text: "it is XML, but has no camt.053 statement"}
xml_with_doctype: {text: "it has a DOCTYPE, which no bank statement has"}
damaged_xml: {text: "its XML is damaged or cut short at line {line}"}

# Why one statement of a file cannot be read.
unreadable_statement: {text: "it cannot be read: {cause}"}
no_opening_balance: {text: "it has no opening balance ({tag})"}
no_closing_balance: {text: "it has no closing balance ({tag})"}
balance_without_date: {text: a balance has no date}
entry_without_date: {text: an entry has no date}
mt940_bad_amount: {text: an amount is not a number}
mt940_bad_line: {text: "this line is not MT940: :{tag}:{line}", private: [line]}
mt940_library_error: {text: "{answer}", private: [answer]}
camt_bad_amount: {text: '{cell:quoted} is not an amount', private: [cell]}
camt_bad_date: {text: '{cell:quoted} is not a date', private: [cell]}
camt_amount_without_side: {text: "the amount {cell} is marked as neither CRDT nor DBIT", private: [cell]}
