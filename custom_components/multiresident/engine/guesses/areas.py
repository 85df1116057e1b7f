"""What an area is probably for, by its name."""

from collections.abc import Iterable

from ..home import Kind
from .entity import OPENS
from .words import first, has

# The first that matches wins: a "Bedroom hallway" is a hall, a "Master bath" a bathroom.
KINDS = {
    Kind.BATHROOM: "bath* *bathroom shower* toilet* wc loo ensuite en_suite restroom washroom "
    "lavatory powder_room cloakroom bad *bad badezimmer dusche badkamer salle_de_bain* salle_d_eau "
    "sdb bano aseo",
    Kind.HALL: "hall* corridor landing entry* entrance foyer lobby stair* passage* mudroom "
    "*flur diele eingang treppe* gang hal overloop couloir entree palier escalier pasillo entrada "
    "recibidor",
    Kind.KITCHEN: "kitchen* stove fridge countertop *kuche kueche keuken cuisine cocina",
    Kind.DINING: "dining* breakfast* silverware table_chair esszimmer eetkamer salle_a_manger "
    "comedor",
    Kind.OFFICE: "*office study desk *buro buero arbeitszimmer kantoor werkkamer studeerkamer "
    "bureau despacho oficina",
    Kind.LIVING: "living* lounge sitting_room family_room front_room tv_room media_room playroom "
    "garden_room conservatory den snug sofa television wohn* woonkamer huiskamer salon sejour sala",
    Kind.BEDROOM: "bed bedroom* nursery master guest_room spare_room kids_room *_s_room "
    "*schlafzimmer kinderzimmer gastezimmer slaapkamer chambre dormitorio habitacion",
}

OUTDOORS = (
    "garden *yard patio terrace balcony deck porch drive driveway carport outdoor* outside "
    "exterior street pool lawn garten terrasse balkon einfahrt aussen* draussen *tuin buiten oprit "
    "terras jardin balcon exterieur terraza"
)


def kind_of(slugs: Iterable[str]) -> Kind:
    """Return what an area is probably for, by the first of its names that tells."""
    return next(filter(None, (first(KINDS, KINDS, slug) for slug in slugs)), Kind.OTHER)


def is_outdoors(area: str, kind: Kind) -> bool:
    """Return whether an area of this name and kind is outside the home."""
    return kind is Kind.OTHER and has(OUTDOORS, area)


def without_area(text: str, device_class: str | None, area: str, kind: Kind) -> str:
    """Return an entity's name without that of its area.

    Otherwise everything in the "TV room" would be a TV. A door that is named after an "Entrance"
    or a "Garage" does lead outside.
    """
    if device_class in OPENS and kind in (Kind.HALL, Kind.OTHER):
        return text
    return f"_{text}_".replace(f"_{area}_", "_", 1).strip("_")
