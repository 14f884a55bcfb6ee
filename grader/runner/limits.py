"""What a submission may use. docs/limits.md states these figures to users."""

from typing import NamedTuple

MB = 1024 * 1024

SOURCE_BYTES = 1 * MB
HELPER_FILES = 50  # which may hold another SOURCE_BYTES in all
STATEMENTS = 5000
# Once this many top-level statements have hit a limit, the later ones that compute are skipped too.
STOPPED_STATEMENTS = 3
SLOW_STATEMENTS = 4  # a top level that is run whole gets the time of so many statements
NOTEBOOK_BYTES = 50 * MB
TEST_SECONDS = 3.0
TRACED_SECONDS = 20.0  # counting its work makes code many times slower
PREFETCH_SECONDS = 0.25
PROMPT_SECONDS = 10.0
LIBRARY_IMPORT_SECONDS = 60.0
# After one timeout, a single call gets this share of a test's time, so that an endless
# loop is not waited for in full by every test.
SUSPECT_CALL_SHARE = 1 / 6
# Only for a runner that neither computes nor visibly sleeps.
WALL_CLOCK_FACTOR = 20
MEMORY_BYTES = 512 * MB
# Libraries reserve far more than they touch, so outright refusal starts higher.
RESERVED_BYTES = 3072 * MB
# An answer's memory counts from what its runner holds at the start, so a larger one is not reset.
RESET_BYTES = 160 * MB
PRINTED_BYTES_PER_TEST = 32 * MB
PRINTED_BYTES_KEPT = 2000  # of one call
PRINTED_BYTES_IN_PRACTICE = 200_000
FILE_BYTES = 64 * MB
WRITTEN_BYTES_PER_TEST = 256 * MB
THREADS = 256
ANSWER_BYTES = 4 * MB
ANSWER_BYTES_PER_TEST = 16 * MB
ANSWER_VALUES = 500_000
VARIABLE_ROOM = 16  # a variable may be so many times as large
ANSWER_NESTING = 150
FIGURES = 6  # of one call
FIGURE_BYTES = 1 * MB
FIGURE_PIXELS = 1600  # on each side
FIGURE_SECONDS = 10.0
RESULT_ROWS = 10_000
RECURSION_DEPTH = 1000


class Limits(NamedTuple):
    """The two that an assignment may set, and the room that the whole grader has."""

    seconds: float = TEST_SECONDS
    memory_mb: int = MEMORY_BYTES // MB
    container_mb: int | None = None
