models:
  - name: dim_cars
    description: One row per car, with the details of its model from the workbook.
    columns:
      - name: car_id
        description: The id in the sales database.
        data_tests: [unique, not_null]
      - name: model_id
        description: The model's id in the workbook.
      - name: brand
        description: NULL where the workbook lacks the model.
      - name: model
        description: NULL where the workbook lacks the model.
      - name: model_year
        description: NULL where the workbook lacks the model.
      - name: color
        description: As the sales database has it.
      - name: cost
        description: What the dealer paid.
