# The sources of a made-up business, which `starloom demo` writes into demo/.
currency: USD
sources:
  opencart: {url: "sqlite:///demo/shop.db"}
  uk: {kind: opencart, url: "sqlite:///demo/uk.db", status_classes: {17: complete}}
  product_costs: {path: demo/costs.csv}
  refunds: {path: demo/refunds.csv}
  crm: {url: "sqlite:///demo/crm.db"}
  sales: {url: "sqlite:///demo/sales.db"}
  car_details: {path: demo/cars.xlsx}
  retail: {url: "sqlite:///demo/retail.db"}
  production: {url: "sqlite:///demo/factory.db"}
  payroll: {path: demo/employees.csv}
  bank: {path: demo/statements/*.sta}
  paypal: {path: demo/paypal.csv}
  stripe: {path: demo/stripe.csv}
