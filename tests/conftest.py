from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.cast", "tests.chromium"]

settings.register_profile(
    "plano", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("plano")
