import time


def best_times(*jobs, rounds=7):
    """Each job's best time in seconds. They take turns, so that a busy moment slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best
