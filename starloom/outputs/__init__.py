"""What is made from the published warehouse: exports, the report and the docs site."""
