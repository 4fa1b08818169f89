# The headers that every response gets, unless it has its own.
headers:
  Content-Security-Policy: >-
    default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
    frame-ancestors 'none'; form-action 'self'; base-uri 'none'
  X-Content-Type-Options: nosniff
  Referrer-Policy: same-origin
  Cache-Control: no-store
