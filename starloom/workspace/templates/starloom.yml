# Every source is optional. Take the # off those that you have, then type `starloom run`.
# For any other table or file: starloom add NAME URL_OR_PATH
# ${NAME} is read from .env or the environment, which keeps passwords out of this file.

# currency: EUR                           # the currency that your shop's figures are reported in

sources:
  # opencart: {url: "${SHOP_URL}"}        # such as mysql://reader:password@host/shop
  # uk: {kind: opencart, path: backups/uk-*}  # any further shop, under a name of your choice
  # product_costs: {path: files/costs.csv}  # model, cost and, if you like, valid_from
  # crm: {url: "${CRM_URL}"}
  # sales: {url: "${SALES_URL}"}
  # car_details: {path: files/cars.xlsx}
  # retail: {url: "${RETAIL_URL}"}
  # production: {url: "${FACTORY_URL}"}
  # payroll: {path: files/employees.csv}
  # bank: {path: files/statements/*.sta}
  rates:
    url: https://api.frankfurter.dev    # asked only for rates that a shop's orders need and the package lacks

# jobs:                                   # for `starloom run JOB` and `starloom serve`
#   orders: {sources: [opencart, rates], schedule: "*/15 * * * *"}

# exports:                                # .csv, .xlsx or .parquet
#   - {model: daily_sales, path: out/daily_sales.xlsx}

# notify: ["${MAIL_URL}"]                 # who is told of a failure, such as mailtos://user:password@example.com
# digest: weekly                          # or monthly: they also get the last whole period's figures
