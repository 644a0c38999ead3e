from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from panel.leads.forms import PhotosForm
from panel.leads.pages import get_lead, refusals
from plano.firms.access import MemberRequest, member_required
from voice.leads.intake import add_photos
from voice.leads.models import Photo


@member_required
def show(request: MemberRequest, pk: int, photo: int) -> HttpResponseBase:
    return FileResponse(get_object_or_404(Photo, lead=pk, pk=photo).image.open(), content_type="image/jpeg")


@member_required
@require_POST
def add(request: MemberRequest, pk: int) -> HttpResponse:
    lead, form = get_lead(pk), PhotosForm(request.POST, request.FILES)
    with refusals(request):
        if not form.is_valid():
            raise ValidationError(form.errors["photos"].as_data())
        add_photos(lead, form.cleaned_data["photos"], by_firm=True)
        messages.success(request, "Fotos guardadas.")
    return redirect("panel:lead", pk)


@member_required
@require_POST
def change(request: MemberRequest, pk: int, photo: int) -> HttpResponse:
    """Shows, hides or deletes one of the firm's photos.

    The client's own are evidence: they stay out of documents, and go only with the rest of their data.
    """
    get_object_or_404(Photo, lead=pk, pk=photo)
    own, action = Photo.objects.filter(pk=photo, by_firm=True), request.POST.get("accion")
    if action == "borrar":
        own.delete()
    elif action in ("mostrar", "ocultar"):
        own.update(in_offer=action == "mostrar")
    return redirect("panel:lead", pk)
