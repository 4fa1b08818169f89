"""All that Python knows of a business, in a folder for each domain. Its rules are in SQL, in folders of the same name.

A domain has only the parts that it needs, and generic code finds each by its file name (common/domains.py):

options.py    its keys in starloom.yml: those of its sources, and any at the top
reader.py     the reader of its own format of file
loading.py    its steps around a load
commands.py   its commands
console.py    its part of a source's page
report.sql    the queries of its part of the report, which outputs/report/part.py describes
month.sql     those of a month's page, with workbook.sql and digest.sql, which outputs/review/__init__.py describes
templates/    its HTML for the report and the console, and its lines of a month's page and of the digest
privacy/      what `add` never copies from its application's database
demo/         its sources in the demo
messages.yml  its entries of the catalogue of messages
"""
