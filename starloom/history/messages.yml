run_killed:
  text: Its process ended before it did.
never_loaded:
  text: It has never been loaded.
last_good_load:
  terminal: "Its last good load was at {utc} UTC."
  owner: "Its last good load was on {time}."
stale_source:
  reason: stale source
  text: "{cause} {age}"
rows_read:
  text: "{table}: {rows:#row} read"
