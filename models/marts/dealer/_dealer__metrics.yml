# The time spine is ref('dim_dates'). A key can be a number in one table and text in another, so entities are text.
semantic_models:
  - name: dealer_sales
    description: One row per sale of a car.
    model: ref('fct_sales')
    defaults: {agg_time_dimension: sold_on}
    entities:
      - {name: car_sale, type: primary, expr: sale_id}
      - {name: car, type: foreign, expr: cast(car_id as varchar)}
      - {name: branch, type: foreign, expr: cast(branch_id as varchar)}
    dimensions:
      - {name: sold_on, type: time, type_params: {time_granularity: day}}
      - {name: customer_category, type: categorical}
    measures:
      - {name: dealer_profit, agg: sum, expr: profit}
      - {name: dealer_cars_sold, agg: sum, expr: "1"}

  - name: dealer_cars
    description: One row per car.
    model: ref('dim_cars')
    entities:
      - {name: car, type: primary, expr: cast(car_id as varchar)}
    dimensions:
      - {name: brand, type: categorical}
      - {name: model, type: categorical}
      - {name: model_year, type: categorical}
      - {name: color, type: categorical}

  - name: dealer_branches
    description: One row per branch.
    model: ref('dim_branches')
    entities:
      - {name: branch, type: primary, expr: cast(branch_id as varchar)}
    dimensions:
      - {name: branch_name, type: categorical, expr: branch}
      - {name: city, type: categorical}
      - {name: country, type: categorical}

metrics:
  - name: profit
    label: Profit
    description: The price of each car sold, less its cost. A sale with an unknown price or cost is left out.
    type: simple
    type_params: {measure: dealer_profit}

  - name: cars_sold
    label: Cars sold
    description: The number of sales.
    type: simple
    type_params: {measure: dealer_cars_sold}
