"""The reader of MySQL and MariaDB, which finds changes by checksum, watermark or binlog. Start at reader.py."""
