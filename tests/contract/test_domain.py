import pytest

from interpretation.contract import OPERATION_TYPE_VALUES, check_domain_combination
from tests.contract.samples import edited, faults, proposing, said

OPERATIONS = {
    "property": ["sale", "rent", "temporary_rent", "presale", "exchange", "auction", "transfer"],
    "service": ["service_offer", "service_request"],
    "investment": ["investment_offer", "investment_request"],
}
SUBTYPES = {"propertyType": "house", "serviceType": "legal", "investmentType": "fibra"}


@pytest.mark.parametrize("entity", OPERATIONS)
def test_an_entity_takes_its_own_operations_and_subtype(entity):
    def fits(**values):
        return not check_domain_combination({"entityType": entity, **values})["errors"]

    assert [each for each in OPERATION_TYPE_VALUES if fits(operationType=each)] == OPERATIONS[entity]
    assert [name for name, value in SUBTYPES.items() if fits(**{name: value})] == [f"{entity}Type"]


def test_the_check_tells_errors_from_what_is_missing_or_has_no_place():
    assert check_domain_combination({"bedrooms": 2}) == {
        "errors": [],
        "missing": ["propertyType"],
        "unrepresentable": [],
    }
    check = check_domain_combination({"serviceType": "legal", "bedrooms": 2, "hasPets": True, "budgetMax": 1})
    assert check == {"errors": [], "missing": [], "unrepresentable": ["bedrooms", "hasPets"]}


@pytest.mark.parametrize("values", [None, [], {"entityType": "boat"}, {"operationType": []}])
def test_the_check_reports_nonsense_instead_of_raising(values):
    assert len(check_domain_combination(values)["errors"]) == 1


def search(**values):
    return edited(
        "ambiguity", RECOGNIZED | {"params": {name: said("ambiguity", value) for name, value in values.items()}}
    )


def offer(**values):
    return edited(search(**values), proposing("publish_wizard.open"))


RECOGNIZED = {"status": "recognized", "ambiguities": []}


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (search(entityType="service", operationType="rent"), "operation_mismatch at params.operationType"),
        (search(serviceType="legal", operationType="rent"), "operation_mismatch at params.operationType"),
        (search(propertyType="house", serviceType="legal"), "subtype_mismatch at params.serviceType"),
        (search(investmentType="fibra", landArea=1), "unrepresentable at params.landArea"),
        (search(operationType="rent", priceAmount=1), "unrepresentable at params.priceAmount"),
        (search(operationType="service_offer"), "unrepresentable at params.operationType"),
        (offer(operationType="service_request"), "unrepresentable at params.operationType"),
        (offer(budgetMax=1), "unrepresentable at params.budgetMax"),
        (offer(desiredAmenities=["gym"]), "unrepresentable at params.desiredAmenities"),
        (search(operationType="rent", budgetMin=2, budgetMax=1), "budget_inverted at params.budgetMin"),
        (search(bedrooms=2), "search_too_vague at params.propertyType"),
    ],
)
def test_values_that_make_no_listing_are_refused(result, expected):
    assert faults(result) == [expected]


@pytest.mark.parametrize(
    "result",
    [
        search(operationType="rent", budgetMin=1, budgetMax=1),
        search(propertyType="house", hasPets=False),
        search(entityType="service", serviceType="legal", operationType="service_request", budgetMax=1),
        offer(),
        offer(propertyType="house", operationType="sale", priceAmount=1, bedrooms=2),
        offer(investmentType="fibra", operationType="investment_offer"),
    ],
)
def test_values_that_make_a_listing_are_accepted(result):
    assert faults(result) == []
