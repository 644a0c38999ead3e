"""Django's own database backends, with what a busy server needs added."""
