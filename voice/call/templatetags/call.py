from django import template

from voice.call import services
from voice.call.speech import client

register = template.Library()
register.simple_tag(client.is_listening, name="speech_is_listening")
register.filter(services.may_call)
