from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, since a first example may wait for the compiler.
settings.register_profile(
    "oddslab",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("oddslab")
