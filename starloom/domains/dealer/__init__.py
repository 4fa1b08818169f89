"""A car dealer: a CRM, a sales database and a workbook of models."""
