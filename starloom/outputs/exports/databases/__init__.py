"""Exports of the marts to PostgreSQL or MySQL.

address.py   which server and schema an entry of starloom.yml names
sending.py   which tables are due, and the record of what the server has
changes.py   the rows that differ from those last sent
keys.py      a table's primary key
server.py    what postgres.py and mysql.py must each be able to do
"""
