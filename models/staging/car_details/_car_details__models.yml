models:
  - name: stg_car_details__models
    description: One row per car model.
