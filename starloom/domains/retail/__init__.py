"""Orders from retailers, each with a list of SKUs and a status."""
