from django.test import Client

WHOLE_CALL = ("sí, acepto", "sí", "premium", "no", "para ya", "unos veinte mil", "sí", "que no falte la despensa")
CLOSING = ("no lo sé", "sí")
"""To the follow-up, and to the job as it is read back."""


class Caller:
    """A customer on the REST door."""

    def __init__(self, lead):
        self.url, self.client = f"/api/v1/leads/{lead.token}/call/", Client()

    def post(self, path="", body=None):
        return self.client.post(self.url + path, body, content_type="application/json")

    def call(self, *answers):
        state = self.post().json()
        for answer in answers:
            state = self.post("turns/", {"turno": state["turno"], "texto": answer}).json()
        return state

    def speak(self, recording):
        return self.client.post(self.url + "audio/", recording, content_type="audio/webm")
