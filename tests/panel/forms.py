from django.forms import BaseFormSet


def as_shown(*forms):
    """What a browser would post for these forms if nobody touched them."""
    data = {}
    for form in forms:
        if isinstance(form, BaseFormSet):
            data |= as_shown(form.management_form, *form)
        else:
            data |= {field.html_name: field.value() for field in form}
            data |= {field.html_initial_name: field.value() for field in form if field.field.show_hidden_initial}
    return {name: value for name, value in data.items() if value is not None and value is not False}
