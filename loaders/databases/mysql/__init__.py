"""The reader of MySQL and MariaDB, which finds changes by checksum, watermark or binlog. Start at reader.py."""

from pathlib import Path

from loaders.resources import read_data
from loaders.sql import statements

DIALECT, QUERIES = read_data(__file__, "dialect.yml"), statements(Path(__file__).with_name("queries.sql"))
