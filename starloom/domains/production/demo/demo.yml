position: 40
generated:
  factory.db: {tables: tables.sql, scripts: [batches.sql], orders_per_record: 20}
