from campaigns.live.screens import Panel
from enclave.panels import between, colony, hand, harvest, scores

PAGE = [
    Panel("enclave/scores.html", scores.standing, shared=True),
    *(Panel("enclave/harvest.html", each, shared=True) for each in (harvest.card, harvest.timing)),
    Panel("enclave/colony.html", colony.buildings, shared=True),
    Panel("enclave/colony.html", colony.people),
    Panel("enclave/hand.html", hand.rolls, plain=True),
    Panel("enclave/hand.html", hand.pending),
    Panel("enclave/between.html", between.outings),
]
RESIDENCE = Panel("enclave/colony.html", colony.residence, lasting=True)
