"""How much of a download is read. The limits on an answer or a notebook are the runner's."""

from grader.runner.limits import MB

# A student's zip, which may well hold a whole virtual environment.
ZIP_BYTES = 100 * MB
ZIP_ENTRIES = 50_000
ZIP_DEPTH = 3
ZIP_PATH_LENGTH = 1000

# All that one student handed in, junk apart.
STUDENT_BYTES = 256 * MB
STUDENT_ENTRIES = 5000
FOLDER_DEPTH = 20

# Folders and zips around the class. A zip inside a zip has to be held in memory.
WRAPPER_DEPTH = 8
WRAPPER_BYTES = 256 * MB
WRAPPER_ENTRIES = 500_000
# After this many zips have proved to be students', the rest are not searched for sections.
ZIPS_SEARCHED = 20

# Of each kind: unmatched files, refused entries, stray files.
NAMES_LISTED = 20
