position: 30
generated:
  retail.db: {tables: tables.sql, scripts: [orders.sql], orders_per_record: 10}
