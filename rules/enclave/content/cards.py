"""The event deck: house content. A d4 picks the suit and a d12 the card."""

from rules.enclave.pieces import Card
from rules.text import shipped

DECK = (
    # 1: people
    Card(
        "stowaways",
        shipped("Stowaways"),
        shipped("A cargo pod opens on a dozen hungry strangers who are willing to work."),
        {"population": 1, "food": -1},
    ),
    Card(
        "lantern-festival",
        shipped("Lantern festival"),
        shipped("For one night the corridors are lit like a city street."),
        {"madness": -1},
    ),
    Card(
        "ration-quarrel",
        shipped("Ration quarrel"),
        shipped("Someone counted the spoons, and now everyone is counting."),
        {"madness": 1},
    ),
    Card(
        "old-soldier",
        shipped("Old soldier"),
        shipped("A quiet mechanic turns out to have held a wall before."),
        {"defence": 1},
    ),
    Card(
        "deck-fever",
        shipped("Deck fever"),
        shipped("A cough goes round. The sick eat well and work little."),
        {"food": -1, "dice": -1},
    ),
    Card(
        "wedding",
        shipped("A wedding"),
        shipped("Two feuding shifts share a table, and rather too much cake."),
        {"madness": -1, "food": -1},
    ),
    Card(
        "apprentices",
        shipped("Apprentices"),
        shipped("The youngest hands finish their first real job unaided."),
        {"dice": 1},
    ),
    Card(
        "night-preacher",
        shipped("Night preacher"),
        shipped("He says that the dark outside is listening, and he is gaining ground."),
        {"madness": 1},
    ),
    Card(
        "lifeboat",
        shipped("Lifeboat"),
        shipped("It docks with its crew alive and its lockers full."),
        {"population": 1, "food": 2},
    ),
    Card(
        "double-shifts",
        shipped("Double shifts"),
        shipped("The work gets done. Nobody sleeps."),
        {"dice": 3, "madness": 1},
    ),
    Card(
        "deserters",
        shipped("Deserters"),
        shipped("A shuttle is missing, along with what it took to fill its tank."),
        {"fuel": -2},
    ),
    Card(
        "quiet-weeks",
        shipped("Quiet weeks"),
        shipped("Nothing happens, and people are grateful."),
        {},
    ),
    # 2: stores
    Card(
        "bumper-crop",
        shipped("Bumper crop"),
        shipped("The beans have climbed into the ducts."),
        {"food": 3},
    ),
    Card(
        "grey-mould",
        shipped("Grey mould"),
        shipped("It was under the bottom sacks all along."),
        {"food": -2},
    ),
    Card(
        "forgotten-hold",
        shipped("Forgotten hold"),
        shipped("A bulkhead sounds hollow, and it is."),
        {"storage": 1},
    ),
    Card(
        "leaking-line",
        shipped("Leaking line"),
        shipped("A thin bright trail of fuel marks the way that you came."),
        {"fuel": -2},
    ),
    Card(
        "algae-bloom",
        shipped("Algae bloom"),
        shipped("It tastes of pond, but there is plenty."),
        {"food": 2},
    ),
    Card(
        "vermin",
        shipped("Vermin"),
        shipped("Something small has learned to open crates."),
        {"food": -1},
    ),
    Card(
        "scrap-drive",
        shipped("Scrap drive"),
        shipped("Every cabin gives up one thing that might have come in useful."),
        {"dice": 2},
    ),
    Card(
        "cold-store-fails",
        shipped("The cold store fails"),
        shipped("There is a feast tonight, and there will be less tomorrow."),
        {"food": -2, "madness": -1},
    ),
    Card(
        "tuned-reactor",
        shipped("Tuned reactor"),
        shipped("A week with a wrench and a hunch pays off."),
        {"fuel": 2},
    ),
    Card(
        "bad-welds",
        shipped("Bad welds"),
        shipped("Last month's repairs need repairing."),
        {"dice": -2},
    ),
    Card(
        "seed-vault",
        shipped("Seed vault"),
        shipped("A child's rattle turns out to be full of barley."),
        {"food": 2, "dice": 1},
    ),
    Card(
        "stocktaking",
        shipped("Stocktaking"),
        shipped("The lists were wrong, for once in your favour."),
        {"food": 1, "fuel": 1},
    ),
    # 3: space
    Card(
        "ice-comet", shipped("Ice comet"), shipped("It passes close enough to mine."), {"fuel": 3}
    ),
    Card(
        "solar-flare",
        shipped("Solar flare"),
        shipped("Everyone spends three days in the shelter, elbow to elbow."),
        {"madness": 1},
    ),
    Card(
        "gravel-storm",
        shipped("Gravel storm"),
        shipped("The hull rings all night. Something gives way near dawn."),
        {"damage": 1},
    ),
    Card(
        "dust-veil",
        shipped("Dust veil"),
        shipped("A cloud drifts between you and those who hunt you."),
        {"threat": -1},
    ),
    Card(
        "long-eclipse",
        shipped("Long eclipse"),
        shipped("The lamps burn fuel to keep the crops alive."),
        {"fuel": -1, "food": -1},
    ),
    Card(
        "aurora",
        shipped("Aurora"),
        shipped("Green curtains fill every port, and the arguments stop."),
        {"madness": -1},
    ),
    Card(
        "drifting-hulk",
        shipped("Drifting hulk"),
        shipped("A ship with no lights tumbles past, slowly enough to board."),
        {"dice": 2},
    ),
    Card(
        "decaying-orbit",
        shipped("Decaying orbit"),
        shipped("It takes a long burn to climb back."),
        {"fuel": -3},
    ),
    Card(
        "rich-asteroid",
        shipped("Rich asteroid"),
        shipped("The survey drone comes home with its belly scratched by metal."),
        {"dice": 3},
    ),
    Card(
        "dead-minefield",
        shipped("Dead minefield"),
        shipped("A few of the mines can be persuaded to work for you."),
        {"defence": 1, "fuel": -1},
    ),
    Card(
        "static-voices",
        shipped("Voices in the static"),
        shipped("The radio says names, and some of them are yours."),
        {"madness": 1, "dice": 1},
    ),
    Card(
        "clear-skies",
        shipped("Clear skies"),
        shipped("The collectors run at their best for days on end."),
        {"fuel": 1, "dice": 1},
    ),
    # 4: strangers
    Card(
        "grain-trader",
        shipped("Grain trader"),
        shipped("She drives a fair bargain and does not ask where you are going."),
        {"food": 3, "fuel": -1},
    ),
    Card(
        "raider-scout",
        shipped("Raider scout"),
        shipped("It looks you over and leaves in a hurry."),
        {"threat": 1},
    ),
    Card(
        "tinker-fleet",
        shipped("Tinker fleet"),
        shipped("They mend things for the price of supper."),
        {"dice": 3, "food": -1},
    ),
    Card(
        "toll",
        shipped("A toll"),
        shipped("A gunboat claims to own this stretch of nothing."),
        {"fuel": -1, "dice": -1},
    ),
    Card(
        "relief-drop",
        shipped("Relief drop"),
        shipped("It was meant for a colony that no longer answers."),
        {"food": 3, "dice": 1},
    ),
    Card(
        "saboteur",
        shipped("Saboteur"),
        shipped("The sealant is found in the one place where it should not be."),
        {"damage": 1, "madness": 1},
    ),
    Card(
        "raiders-feud",
        shipped("The raiders feud"),
        shipped("Their captains have found each other more annoying than you."),
        {"threat": -1, "dice": 1},
    ),
    Card(
        "travelling-players",
        shipped("Travelling players"),
        shipped("The play is bad and the laughter is real."),
        {"madness": -1, "dice": -1},
    ),
    Card(
        "fuel-barge",
        shipped("Fuel barge"),
        shipped("Her crew are sick of tinned food, and will pay for fresh."),
        {"fuel": 4, "food": -1},
    ),
    Card(
        "false-beacon",
        shipped("False beacon"),
        shipped("The rescue party finds only a recording, and is followed home."),
        {"fuel": -1, "threat": 1},
    ),
    Card(
        "arms-dealer",
        shipped("Arms dealer"),
        shipped("The crates are stencilled in a language that nobody reads."),
        {"defence": 1, "dice": -2},
    ),
    Card(
        "letters-from-home",
        shipped("Letters from home"),
        shipped("They are years late, and they are read aloud anyway."),
        {"madness": -2},
    ),
)
