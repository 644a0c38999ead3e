"""Counting in the database, so that a rate holds across processes and machines.

A write for each request would cost more than most requests do. So a process draws a small share of a large allowance
at once and spends it from memory, and it remembers a refusal. A rate is never exceeded; with several processes it
may be met a few shares early. While the database takes no writes, each process counts alone.
"""

import math
import threading
import time
from dataclasses import dataclass

from django.db import DatabaseError, connection
from django.db.models import F
from django.utils.crypto import salted_hmac

from plano.ops.models import Tally
from plano.ops.throttling.rates import ThrottleRate

SHARES = 100
MAX_REMEMBERED = 10_000
_DRAW = f"""
    INSERT INTO {Tally._meta.db_table} AS tally (key, used, ends_at) VALUES (%(key)s, %(amount)s, %(ends_at)s)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN tally.ends_at > %(now)s THEN tally.used + excluded.used ELSE excluded.used END,
        ends_at = CASE WHEN tally.ends_at > %(now)s THEN tally.ends_at ELSE excluded.ends_at END
    RETURNING used, ends_at
"""


@dataclass
class _Share:
    left: int
    ends_at: int
    is_last: bool


_shares: dict[str, _Share] = {}
_lock = threading.Lock()


def spend(account: str, rate: ThrottleRate, cost: int = 1) -> int:
    """Charges the account, and returns 0. If it cannot afford the cost, returns the seconds until it can."""
    now = time.time()
    with _lock:
        if (share := _shares.get(account)) and share.ends_at > now:
            if share.left >= cost:
                share.left -= cost
                return 0
            if share.is_last:
                return math.ceil(share.ends_at - now)
    amount = max(cost, rate.count // SHARES)
    try:
        used, ends_at = _draw(account, rate, amount, now)
    except DatabaseError:
        # A full disk must not stop the pages that only read.
        amount = used = rate.count
        ends_at = int(now) + rate.seconds
    with _lock:
        if len(_shares) >= MAX_REMEMBERED:
            _shares.clear()
        share = _shares.get(account)
        if share is None or share.ends_at != ends_at:
            share = _shares[account] = _Share(0, ends_at, is_last=False)
        share.left += max(0, amount - max(0, used - rate.count))
        share.is_last = used >= rate.count
        if share.left < cost:
            return math.ceil(ends_at - now)
        share.left -= cost
        return 0


def spend_refundable(account: str, rate: ThrottleRate) -> int:
    """Charges the account as `spend` does, but always in the database, where `refund` can reach it."""
    now = time.time()
    used, ends_at = _draw(account, rate, 1, now)
    return 0 if used <= rate.count else math.ceil(ends_at - now)


def refund(account: str) -> None:
    Tally.objects.filter(key=_key(account), used__gt=0).update(used=F("used") - 1)


def forget_shares() -> None:
    """Leaves this process as a new one would be."""
    _shares.clear()


def _draw(account: str, rate: ThrottleRate, amount: int, now: float) -> tuple[int, int]:
    values: dict[str, str | int] = {
        "key": _key(account),
        "amount": amount,
        "now": int(now),
        "ends_at": int(now) + rate.seconds,
    }
    with connection.cursor() as cursor:
        cursor.execute(_DRAW, values)
        return cursor.fetchall()[0]


def _key(account: str) -> str:
    return salted_hmac("limits", account, algorithm="sha256").hexdigest()[:32]
