telemetry: off
extends: [recommended-strict]
rules:
  # A daemon is reached on loopback, so that is the server that the document names.
  no-server-example.com: off
