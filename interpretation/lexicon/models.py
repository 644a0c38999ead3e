"""The stored lexicon. A row with no firm is shared by everyone."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django_scopes import ScopedManager

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.meanings import MAX_PHRASE, MAX_VALUE, Meanings
from interpretation.text.phrases import phrase_key

DOMAINS = {Domain.REFORMA.value: "Reformas", Domain.INMUEBLE.value: "Inmuebles"}
SHARED = Q(firm__isnull=True)


def search_key(phrase: str) -> str:
    return " ".join(phrase_key(phrase))


def unique_per_owner(name: str, *fields: str) -> list[models.BaseConstraint]:
    """Two constraints, because SQL holds no two NULL firms to be equal."""
    return [
        models.UniqueConstraint(fields=["firm", *fields], name=f"{name}_per_firm"),
        models.UniqueConstraint(fields=fields, condition=SHARED, name=f"{name}_shared"),
    ]


class Shelved(models.Model):
    domain = models.CharField("ámbito", max_length=10, choices=DOMAINS, default=Domain.REFORMA.value)
    firm = models.ForeignKey(
        "firms.Firm", models.CASCADE, null=True, blank=True, related_name="+", verbose_name="empresa"
    )

    class Meta:
        abstract = True


class Revision(Shelved):
    """Tells every process that its compiled lexicon is stale. Random, as a counter would repeat after a rollback."""

    token = models.UUIDField(default=uuid4)

    class Meta:
        constraints = unique_per_owner("one_revision", "domain")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.token)

    @classmethod
    def renew(cls, shelves: Iterable[tuple[str, int | None]]) -> None:
        for domain, firm_id in set(shelves):
            cls.objects.update_or_create(domain=domain, firm_id=firm_id, defaults={"token": uuid4()})


class EntryQuerySet(models.QuerySet[Any]):
    """Bulk writes skip `save` and its signals, so each renews the revisions itself."""

    def shelves(self) -> list[tuple[str, int | None]]:
        return list(self.order_by().values_list("domain", "firm").distinct())

    @transaction.atomic
    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        rows = list(objs)
        for row in rows:
            row.key = search_key(row.phrase)
        Revision.renew((row.domain, row.firm_id) for row in rows)
        return super().bulk_create(rows, *args, **kwargs)

    @transaction.atomic
    def update(self, **kwargs: Any) -> int:
        if isinstance(kwargs.get("phrase"), str):
            kwargs["key"] = search_key(kwargs["phrase"])
        Revision.renew(self.shelves())
        count = super().update(**kwargs | {"starter": False})
        if kwargs.keys() & {"domain", "firm", "firm_id"}:
            Revision.renew(EntryQuerySet(self.model).shelves())
        return count

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        Revision.renew(self.shelves())
        return super().delete()


class LexiconEntry(Shelved):
    kind = models.CharField("tipo", max_length=40)
    value = models.CharField("significado", max_length=MAX_VALUE)
    phrase = models.CharField("frase", max_length=MAX_PHRASE)
    key = models.TextField(editable=False, db_index=True)
    """The phrase as it is matched and searched."""
    starter = models.BooleanField("de serie", default=False, editable=False)
    """Still as a release brought it, so that a later one may withdraw it."""

    objects = ScopedManager(firm="firm", _manager_class=models.Manager.from_queryset(EntryQuerySet))

    class Meta:
        verbose_name = "entrada compartida"
        verbose_name_plural = "entradas compartidas"
        ordering = ["key", "pk"]
        constraints = [
            *unique_per_owner("one_entry", "domain", "kind", "value", "phrase"),
            models.CheckConstraint(condition=SHARED | Q(domain=Domain.REFORMA.value), name="firms_teach_reforma"),
        ]

    def __str__(self) -> str:
        return self.phrase

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key, self.starter = search_key(self.phrase), False
        Revision.renew(EntryQuerySet(LexiconEntry).filter(pk=self.pk).shelves())
        super().save(*args, **kwargs)

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        Revision.renew([(self.domain, self.firm_id)])
        return super().delete(*args, **kwargs)

    def clean(self) -> None:
        Meanings(Domain(self.domain), self.firm).check(self.entry)

    @property
    def entry(self) -> Entry:
        return Entry(self.kind, self.value, self.phrase)


class FirmEntry(LexiconEntry):
    """The firms' entries under permissions of their own, which the editors of the shared ones do not need."""

    class Meta:
        proxy = True
        verbose_name = "entrada de una empresa"
        verbose_name_plural = "entradas de las empresas"


@receiver(post_save, sender=LexiconEntry)
@receiver(post_save, sender=FirmEntry)
def _renew_on_save(instance: LexiconEntry, **kwargs: Any) -> None:
    """A signal, since `loaddata` does not call `save`."""
    Revision.renew([(instance.domain, instance.firm_id)])


class StarterDelivery(models.Model):
    """The starter entries that this installation has had already, so that one deleted since is not brought back."""

    domain = models.CharField(max_length=10, choices=DOMAINS, primary_key=True)
    rules = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.domain


class SavedEdit(Shelved):
    """One saved edit. `added` and `removed` hold [kind, value, phrase] lists: all that undoing it takes."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    note = models.CharField(max_length=100, blank=True)
    added = models.JSONField(default=list)
    removed = models.JSONField(default=list)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    objects = ScopedManager(firm="firm")

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"+{len(self.added)} −{len(self.removed)}"


class DismissedWord(Shelved):
    """A word taken off the queue. Only its digest is kept, so that the word goes when its leads are erased."""

    digest = models.CharField(max_length=64)

    objects = ScopedManager(firm="firm")

    class Meta:
        constraints = unique_per_owner("one_dismissal", "domain", "digest")
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
