"""The HTTP interface: schemas, blueprints, access control and pages."""
