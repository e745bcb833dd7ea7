from campaigns.live.screens import Panel
from enclave.panels import between, colony, hand, harvest, scores

PAGE = [
    Panel("enclave/scores.html", scores.standing, shared=True, lasting=True),
    *(Panel("enclave/harvest.html", each, shared=True) for each in (harvest.card, harvest.timing)),
    Panel("enclave/colony.html", colony.buildings, shared=True),
    Panel("enclave/colony.html", colony.people, lasting=True),
    Panel("enclave/hand.html", hand.rolls, plain=True, lasting=True),
    Panel("enclave/hand.html", hand.pending),
    Panel("enclave/between.html", between.outings, lasting=True),
]
RESIDENCE = Panel("enclave/colony.html", colony.residence, lasting=True)
