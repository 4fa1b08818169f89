"""All that Python knows of the shop: where its exchange rates and settings come from. Its rules are in SQL."""
