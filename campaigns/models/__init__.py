from campaigns.models.base import Tracked
from campaigns.models.campaign import Campaign, Heartbeat, Invitation, Member, OfferedGame
from campaigns.models.jobs import Job
from campaigns.models.log import Change, Entry, LedgerLine
from campaigns.models.rows import GameRow
from campaigns.models.sheets import (
    Character,
    CheckRequest,
    Clearance,
    Counter,
    Item,
    Petition,
    Picture,
    Sheet,
)

__all__ = [
    "Campaign",
    "Change",
    "Character",
    "CheckRequest",
    "Clearance",
    "Counter",
    "Entry",
    "GameRow",
    "Heartbeat",
    "Invitation",
    "Item",
    "Job",
    "LedgerLine",
    "Member",
    "OfferedGame",
    "Petition",
    "Picture",
    "Sheet",
    "Tracked",
]
