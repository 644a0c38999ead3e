from typing import Any

from botocore.config import Config
from storages.backends.s3 import S3Storage


class Bucket(S3Storage):
    """File storage on S3, or on another store that speaks its protocol."""

    def __init__(self, **options: Any) -> None:
        # Left alone, boto3 waits five minutes for a store that is down, and the proxy gives up on the request first.
        config = Config(connect_timeout=5, read_timeout=15, retries={"mode": "standard", "total_max_attempts": 2})
        if options.get("endpoint_url"):
            # Other stores refuse the checksums that boto3 sends unasked, or keep them as part of the file.
            sparing = Config(request_checksum_calculation="when_required", response_checksum_validation="when_required")
            config = config.merge(sparing)
        super().__init__(client_config=config, **options)
