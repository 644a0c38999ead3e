"""What is said of a job that exists, in a call or of a quote, is a later brief: it becomes changes to the job."""

from voice.preferences.follow_ups.merging import follow_up_changes, read_follow_up

__all__ = ["follow_up_changes", "read_follow_up"]
