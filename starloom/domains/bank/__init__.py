"""Reads bank statements, as MT940 or camt.053. Whether they balance or overlap is for the models to say."""
