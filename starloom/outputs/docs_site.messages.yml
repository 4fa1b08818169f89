docs_port_refused:
  text: "Cannot listen on port {port}: {reason}."
  terminal: Choose another with --port.
