"""Where exchange rates come from. Which one applies to an order is decided in SQL."""
