"""What an answer means where the reader cannot know: it sees neither the question nor the job."""

from voice.script.hearing.answers import Heard, hear

__all__ = ["Heard", "hear"]
