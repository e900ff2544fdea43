"""The words that tell a person's gender, age, kin, origin, faith or health, and what may stand for them."""

from dataclasses import dataclass
from typing import Literal

from altsmith.patterns import any_of

Gender = Literal["male", "female"]

# Each row: the neutral word, then the words that it stands for, as male/female where they have a gender.
_ROWS = {
    "person": """man/woman gentleman/lady guy/gal dude/ male/female businessman/businesswoman cowboy/cowgirl
        sportsman/sportswoman cameraman/camerawoman serviceman/servicewoman boatman/boatwoman doorman/ steersman/
        helmsman/ coachman/ spokesman/spokeswoman chairman/chairwoman nobleman/noblewoman groom/bride bridegroom/
        groomsman/bridesmaid boyfriend/girlfriend husband/wife father/mother dad/mom daddy/mommy /mum brother/sister
        grandfather/grandmother grandpa/grandma /granny uncle/aunt monk/nun priest/ rabbi/ imam/ /housewife
        grandparent parent teen teenager adolescent youth adult pensioner""",
    "child": "boy/girl schoolboy/schoolgirl lad/ son/daughter grandson/granddaughter",
    "small child": "baby infant toddler newborn",
    "police officer": "policeman/policewoman patrolman/",
    "firefighter": "fireman/firewoman",
    "fisher": "fisherman/fisherwoman",
    "seller": "salesman/saleswoman",
    "worker": "workman/ craftsman/craftswoman repairman/ handyman/ railwayman/ deliveryman/",
    "crew member": "crewman/",
    "mail carrier": "mailman/ postman/postwoman",
    "rider": "horseman/horsewoman",
    "batter": "batsman/",
    "base player": "baseman/",
    "server": "/waitress",
    "actor": "/actress",
    "flight attendant": "/stewardess",
}
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "wife": "wives"}
_AS_SEEN = {
    ("person", "male"): "man",
    ("person", "female"): "woman",
    ("child", "male"): "boy",
    ("child", "female"): "girl",
}


@dataclass(frozen=True)
class Noun:
    neutral: str
    as_seen: str
    gender: Gender | None
    is_plural: bool


def plural(noun: str) -> str:
    for ending, replacement in _IRREGULAR.items():
        if noun.endswith(ending):
            return noun.removesuffix(ending) + replacement
    if noun.endswith("y") and noun[-2] not in "aeou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith("s") else "s")


def _nouns() -> dict[str, Noun]:
    nouns = {}
    for neutral, row in _ROWS.items():
        for entry in row.split():
            genders: tuple[Gender | None, ...] = ("male", "female") if "/" in entry else (None,)
            for word, gender in zip(entry.split("/"), genders, strict=True):
                if word:
                    as_seen = _AS_SEEN.get((neutral, gender or ""), neutral)
                    nouns[word] = Noun(neutral, as_seen, gender, is_plural=False)
                    nouns[plural(word)] = Noun(plural(neutral), plural(as_seen), gender, is_plural=True)
    return nouns


NOUNS = _nouns()
PRONOUNS: dict[Gender, tuple[str, ...]] = {
    "male": ("he", "him", "his", "himself"),
    "female": ("she", "her", "hers", "herself"),
}
SAID_OF_ANIMALS_TOO = any_of(
    r"(?:fe)?males? mothers? fathers? m[ou]ms? mommy dads? daddy parents? baby babies infants? newborns? adults?"
)
KIN = any_of(
    r"""(?:boy|girl)friends? husband wife (?:grand)?(?:father|mother|parent|son|daughter)s? dads? m[ou]ms? brothers?
    sisters? grand[mp]a uncle aunt baby babies infant toddler bride groom"""
)
NEUTRAL = any_of(
    r"""persons? people someone child children kids? couple family friends? folks? crowd individuals? students? workers?
    (?:skate|snow)boarders? players? surfers? skiers? skaters? riders? athletes? cyclists? chefs? doctors? nurses?
    officers? soldiers? tourists? passengers? singers? dancers? vendors? pedestrians? runners? batters? pitchers?
    catchers? umpires? fielders? goalkeepers? spectators? onlookers? diners musicians? shoppers? travell?ers? farmers?
    hikers? swimmers? motorcyclists? bikers? drivers? teachers? customers? patients? partners? professionals?
    artists? performers? guitarists? footballers? ballplayers? firefighters? citizens?"""
)
AGE = any_of(r"young(?:er|ish)? old(?:er)? elderly teenaged? middle[-\s]aged? aged senior adult \d+[-\s]years?[-\s]old")
GROUP = any_of(
    r"""(?:(?:east|south)\s)?asian african(?:[-\s]american)? caucasian hispanic latin[oa] indian chinese japanese korean
    arab mexican native\samerican oriental european middle[-\s]eastern (?:dark|light|fair|brown|olive|pale)[-\s]skinned
    muslim jewish christian hindu sikh buddhist amish catholic orthodox disabled handicapped blind deaf autistic
    pregnant sick injured obese overweight fat homeless male female"""
)
ANIMAL = r"(?<!hot\s)(?<!teddy\s)(?<!stuffed\s)" + any_of(
    r"""animals? elephants? giraffes? zebras? bears? cows? cattle calf calves sheep lambs? goats? birds? ducks? horses?
    dogs? cats? lions? tigers? monkeys? deer cubs? foals? pupp(?:y|ies) kittens? pandas? koalas? gorillas? apes? pigs?
    goose geese swans? chicks? ducklings? hens? ostrich(?:es)? pheasants? peacocks? mallards? cardinals? owls? eagles?
    gulls? penguins? seals? whales? rhinos? hippos? antelopes? rabbits? fox(?:es)? turtles? pon(?:y|ies) insects?"""
)
