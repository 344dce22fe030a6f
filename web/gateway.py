"""Defines the headers and limits by which the Portal passes page requests to the game."""

from world.blueprint.size import FILE_LIMIT

# Relative to the data folder, where both processes run.
SOCKET = "web.socket"

ADDRESS = "Dreamhall-Address"
SCHEME = "Dreamhall-Scheme"
CONTENT_TYPE = "Dreamhall-Content-Type"
# In an answer: the seconds of processor time that it took.
COST = "Dreamhall-Cost"

BODY_BYTES = 2_000_000
TOO_LARGE = f"That is too large to send. A form may have {BODY_BYTES:,} bytes at most."

# Only here may a body be larger. The page itself refuses a file that is a little over.
UPLOAD_PATHS = (b"/pictures/", b"/account/dreams")
UPLOAD_BYTES = 20_000_000
UPLOAD_TOO_LARGE = (
    "That file is too large. A picture may have up to 15 MB, "
    f"and a Dream file {FILE_LIMIT:,} bytes."
)
