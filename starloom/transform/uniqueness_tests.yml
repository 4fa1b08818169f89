# The dbt tests that name a key, each with the argument that does.
unique: column_name
unique_integer: columns
unique_combination: columns
unique_combination_of_columns: combination_of_columns   # of dbt_utils
