"""What every REST view shares: strict serializers, their schemas, one shape for errors, and the base view."""
