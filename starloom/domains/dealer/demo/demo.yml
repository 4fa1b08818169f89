position: 20
generated:
  crm.db: {tables: crm_tables.sql, scripts: [customers.sql], orders_per_record: 2}
  sales.db: {tables: sales_tables.sql, scripts: [models.sql, sales.sql], orders_per_record: 2}
  cars.xlsx: {title: Car details, scripts: [models.sql, car_details.sql]}
headlines:
  Cars sold: count(*) from fct_sales
  Dealer profit: sum(profit) from fct_sales
