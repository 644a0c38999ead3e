"""What `0003_store_jobs` does to each JSON value. It is part of that migration: frozen, and free of product code."""
