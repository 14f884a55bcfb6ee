"""The name under which an LMS's bulk upload gives a file to the owner of a submission."""

from grader.services.classroom.intake.uploads import ADDED_BY_HAND, DownloadLayout, StudentUploads

_PAGE = "feedback.html"


def feedback_path(layout: DownloadLayout, student: StudentUploads) -> str:
    """Empty if it has no such upload, or if the download lacks a number that the name needs."""
    uploads = [upload for upload in student.uploads if upload.order != ADDED_BY_HAND]
    # Both split the name at underscores.
    name = "".join(sign if sign.isalnum() or sign in "-'" else " " for sign in student.name).strip()
    if layout == "canvas" and uploads:
        # It takes the first two numbers, and wants a file of the latest attempt.
        name = "".join(name.split())
        name = name if name.strip("0123456789") and name != "anon" else "student"
        attachment = max(upload.order for upload in uploads)
        return f"{'anon' if student.is_anonymous else name}_{student.id}_{attachment}_{_PAGE}"
    if layout == "moodle" and student.id.isdecimal() and (uploads or student.has_text_entry):
        # Before version 4.1 the last underscore was needed, and every download had it.
        is_old = any("_assignsubmission_file_" in upload.entry.name for upload in uploads)
        return f"{name}_{student.id}_assignsubmission_file{'_' if is_old else ''}/{_PAGE}"
    return ""
