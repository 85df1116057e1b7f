"""What people do, how they move while doing it, and what they use."""

from dataclasses import dataclass

from multiresident_engine.home import Activity, Role


@dataclass(frozen=True)
class MotionPattern:
    """Movement that a PIR can see comes in bursts with pauses between. All are in seconds."""

    burst: float
    """The mean length of a burst."""
    pause: float
    """The median length of a pause, which has a long tail."""
    settled: bool
    """Whether it is done in one spot, of which the PIR may have a poor view."""


# Set by the gaps between detections in the labelled spells of the CASAS single-resident and Kyoto
# homes: sleepers pause for most of an hour, sitters for minutes to hours, cooks hardly at all.
ASLEEP = MotionPattern(burst=6, pause=1300, settled=True)
LOUNGING = MotionPattern(burst=10, pause=300, settled=True)
SEATED = MotionPattern(burst=35, pause=60, settled=True)
SCREENED = MotionPattern(burst=12, pause=300, settled=True)
STANDING = MotionPattern(burst=30, pause=25, settled=False)
BUSY = MotionPattern(burst=90, pause=10, settled=False)


@dataclass(frozen=True, eq=False)
class Task:
    """One way of doing an activity. Without a pattern, it is done without moving at all."""

    activity: Activity | None
    pattern: MotionPattern | None
    uses: tuple[Role, ...] = ()
    private: bool = False
    """Whether it is done behind a closed door."""


WALK = Task(None, BUSY)
LIE_STILL = Task(None, None)
OUT = Task(Activity.AWAY, None)
SLEEP = Task(Activity.SLEEPING, ASLEEP, (Role.BED,), private=True)
SLEEP_ON_SOFA = Task(Activity.SLEEPING, ASLEEP, (Role.SEAT,))
COOK = Task(Activity.COOKING, BUSY, (Role.STOVE, Role.STORAGE, Role.TAP))
FIX_FOOD = Task(Activity.COOKING, BUSY, (Role.STORAGE,))
EAT = Task(Activity.EATING, SEATED, (Role.SEAT,))
SHOWER = Task(Activity.BATHING, SCREENED, (Role.SHOWER,), private=True)
TOILET = Task(Activity.PERSONAL_CARE, STANDING, (Role.TOILET, Role.TAP), private=True)
GROOM = Task(Activity.PERSONAL_CARE, STANDING, (Role.TAP,))
DRESS = Task(Activity.OTHER, BUSY, (Role.STORAGE,))
WORK = Task(Activity.WORKING, SEATED, (Role.SEAT,))
WORK_AT_TABLE = Task(Activity.WORKING, SEATED)
WATCH_TV = Task(Activity.RELAXING, LOUNGING, (Role.SEAT, Role.TV))
READ = Task(Activity.RELAXING, LOUNGING, (Role.SEAT,))
READ_IN_BED = Task(Activity.RELAXING, LOUNGING, (Role.BED,))
CHAT = Task(Activity.RELAXING, SEATED, (Role.SEAT,))
WASH_UP = Task(Activity.HOUSEWORK, BUSY, (Role.TAP, Role.STORAGE))
CLEAN = Task(Activity.HOUSEWORK, BUSY)
POTTER = Task(Activity.OTHER, STANDING)
FETCH_CHILD = Task(Activity.OTHER, STANDING)
SETTLE_CHILD = Task(Activity.OTHER, STANDING)


@dataclass(frozen=True)
class Stay:
    """Someone is in one place at one task. A life is a list of these, end to end."""

    start: int
    end: int
    area: str
    task: Task
