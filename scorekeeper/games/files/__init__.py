"""Games as files."""

# Here, so that a request can be measured without importing pydantic, as these modules do.
MAX_FILE_BYTES = 16_000_000
