# No operation names this union, since a stream may hold types that it lacks. Generators read it.
openapi.yaml:
  no-unused-components:
    - "#/components/schemas/KnownSessionEvent"
