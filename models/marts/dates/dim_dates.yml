models:
  - name: dim_dates
    description: >
      One row per day, for every year from the first fact to the last. A fact dated before 2000 or after 2088 has its
      own day, without the years between. It is the date dimension of every fact, and the metrics' time spine.
    config:
      group: dates
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    time_spine: {standard_granularity_column: date_day}
    columns:
      - name: date_day
        data_type: date
        description: The day.
        granularity: day
        data_tests: [unique]
      - name: week_start
        data_type: date
        description: The Monday of its week.
      - name: month_start
        data_type: date
        description: The first day of its month.
      - name: quarter_start
        data_type: date
        description: The first day of its quarter.
      - name: year_number
        data_type: bigint
        description: Its year.
      - name: quarter_number
        data_type: bigint
        description: Its quarter, from 1 to 4.
      - name: month_number
        data_type: bigint
        description: Its month, from 1 to 12.
      - name: day_of_month
        data_type: bigint
        description: From 1 to 31.
      - name: day_of_week
        data_type: bigint
        description: From 1 for Monday to 7 for Sunday.
      - name: is_weekend
        data_type: boolean
        description: Whether it is a Saturday or a Sunday.
