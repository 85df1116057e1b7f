"""Words that give away what an area or a sensor is, as slugs. A star stands for any letters.

They are English, German, Dutch, French and Spanish, and the names of Material Design icons.
"""

from .engine.home import Kind, Role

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

ROLES = {
    Role.STORAGE: "fridge refrigerator freezer cupboard cabinet wardrobe closet drawer pantry "
    "dishwasher microwave oven washer washing_machine dryer bin *schrank schublade koelkast *kast "
    "frigo placard armoire tiroir nevera armario cajon",
    Role.EXIT: "front* back* main_door side_door entry* entrance exterior external outside patio "
    "garden terrace balcony deck porch garage haustur* haustuer* wohnungstur* eingang* terrass* "
    "balkon* voordeur achterdeur tuindeur entree balcon entrada principal terraza",
    Role.STOVE: "stove* hob cooktop cooker oven range kettle microwave toaster air_fryer herd "
    "kochfeld backofen wasserkocher mikrowelle fornuis kookplaat waterkoker four plaque "
    "bouilloire horno vitroceramica",
    Role.SHOWER: "shower bathtub dusche badewanne douche ducha",
    Role.TOILET: "toilet* flush wc inodoro",
    Role.TAP: "tap faucet sink wasserhahn kraan robinet grifo",
    Role.TV: "tv television fernseher televisie tele",
    Role.BED: "bed mattress bett matratze matras lit cama",
    Role.SEAT: "sofa couch *chair seat *stuhl sessel stoel bank canape chaise fauteuil silla",
}

OUTDOORS = (
    "garden *yard patio terrace balcony deck porch drive driveway carport outdoor* outside "
    "exterior street pool lawn garten terrasse balkon einfahrt aussen* draussen *tuin buiten oprit "
    "terras jardin balcon exterieur terraza"
)
NOT_PEOPLE = "doorbell mailbox letterbox vehicle car animal pet cat dog package"
NOT_DOORS = (
    "window* skylight velux mailbox letterbox gate flap *fenster briefkasten *raam fenetre ventana"
)

PIR = "pir"
MOTION = "motion pir movement bewegung* beweging* mouvement movimiento"
RADAR = "presence mmwave mm_wave radar zone target still ld24* fp1* fp2 prasenz* presencia"
FACETS = "moving still either both"
"""Of entities that say again, in part or in sum, what another of their device says."""

PIR_MODELS = (
    "rtcgq0* rtcgq11lm rtcgq13lm rtcgq14lm rtcgq15lm sensor_motion* snzb_03* ms01 sml00* e1525 "
    "e1745 e2134 motion_sensor ts0202 ih012* zg_204zl"
)
RADAR_MODELS = (
    "rtczcgq* motion_ac01 sensor_occupy fp1* fp2 fp300 ps_s02* snzb_06* zy_m100* ts0225 mtg* "
    "zg_204zm zg_205* ld24* msr mtr r_pro presence mmwave radar"
)
OUTDOOR_MODELS = "outdoor sml002 sml004 *doorbell"
