"""What characters can do between harvests: house content."""

from rules.enclave.pieces import SideEvent
from rules.text import shipped, stock_name

SIDE_EVENTS = (
    SideEvent(
        "sealed-decks",
        shipped("The sealed decks"),
        shipped("Somebody welded these doors shut from the inside."),
        {"dice": 2},
        setback="madness",
        item=stock_name("Tool roll"),
    ),
    SideEvent(
        "hear-grievances",
        shipped("Hear the grievances"),
        shipped("Sit in the mess until everyone has had their say."),
        {"madness": -1},
    ),
    SideEvent(
        "duct-hunt",
        shipped("Hunt in the ducts"),
        shipped("Whatever is eating the stores may itself be edible."),
        {"food": 3},
    ),
    SideEvent(
        "drill-militia",
        shipped("Drill the militia"),
        shipped("Teach the cooks which end is the dangerous one."),
        {"defence": 1},
        setback="madness",
    ),
    SideEvent(
        "cold-sleepers",
        shipped("Wake the sleepers"),
        shipped("A row of cold berths still shows green lights."),
        {"population": 1},
        setback="food",
    ),
    SideEvent(
        "black-market",
        shipped("The back-corridor market"),
        shipped("Find out who has been hoarding, and make them an offer."),
        {"dice": 1, "food": 1},
        item=stock_name("Stimulant"),
    ),
    SideEvent(
        "strip-wreck",
        shipped("Strip a wreck"),
        shipped("A freighter lies open like a book."),
        {"dice": 4},
        expedition=True,
        item=stock_name("Scrap"),
    ),
    SideEvent(
        "ice-run",
        shipped("Ice run"),
        shipped("Tow home a piece of a comet without shaking it."),
        {"fuel": 4, "dice": 1},
        expedition=True,
    ),
    SideEvent(
        "silent-farm",
        shipped("The silent farm"),
        shipped("The crops have outlived whoever planted them."),
        {"food": 5},
        expedition=True,
        machine="tiny-rover",
    ),
    SideEvent(
        "hospital-ship",
        shipped("The hospital ship"),
        shipped("Its beacon still says that visiting hours are over."),
        {"dice": 2},
        expedition=True,
        setback="madness",
        item=stock_name("Medical kit"),
    ),
    SideEvent(
        "old-battlefield",
        shipped("The old battlefield"),
        shipped("Giants kneel in the dust, and one is nearly whole."),
        {"dice": 1},
        expedition=True,
        setback="threat",
        machine="tiny-scout-frame",
    ),
    SideEvent(
        "raiders-cache",
        shipped("The raiders' cache"),
        shipped("Steal it back while they are out stealing."),
        {"dice": 3, "threat": -1},
        expedition=True,
        setback="threat",
        item=stock_name("Ammunition box"),
    ),
)
