"""What the terms and modifiers of SimulacreS mean."""

from rules.glossary import Entry
from rules.simulacres import fields
from rules.simulacres.fight import gunners, manoeuvres, shots, speed, working
from rules.text import _

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (_("Test"), *fields.SKILLS.values(), working.TERMS()),
        _(
            "Roll 2d6 strictly under the value, after its modifiers. A talent, shown in brackets,"
            " is already in the value, and brings more criticals and actions."
        ),
        "Tests",
    ),
    Entry(
        (working.MARGIN,),
        _(
            "The value less the roll, plus extra dice on a critical."
            " It adds to the roll for the effect or the damage."
        ),
        "Tests",
    ),
    Entry(
        (manoeuvres.FAILURE,),
        _(
            "How far the fumble's 12 was above the value."
            " It adds to the effect that turns against the pilot."
        ),
        "Tests",
    ),
    Entry(
        (_("Effect"), working.READS()),
        _(
            "A fresh 2d6 + margin − absorption, read in a lettered column of the table."
            " Manoeuvres read [D], and mounted guns [H]."
        ),
        "Tests",
    ),
    Entry(
        (fields.ABSORPTION,),
        _(
            "A hull's or an armour's protection, which comes off each damage roll."
            " Sabres, stunners and blasters ignore it."
        ),
        "Tests",
    ),
    Entry(
        (fields.SHOCK, _("Shock"), _("PCH")),
        _(
            "The damage that a craft or robot can still take, on its own scale: human (PCH), heavy"
            " (PCL) or space (PCS). At 0 it is destroyed."
        ),
        "Tests",
    ),
    Entry(
        (_("Scale"), *fields.SCALE_NAMES.values(), shots.DIVIDED(), shots.MULTIPLIED()),
        _(
            "Human, heavy or space. Damage is divided by 8 for each scale that the target is above"
            " the weapon, and multiplied by 8 for each below."
        ),
        "Tests",
    ),
    Entry(
        (fields.GM_MODIFIER,),
        _(
            "The GM has changed this roll by hand."
            " On a craft, the change lasts until the fight ends."
        ),
        "Tests",
    ),
    Entry(
        (_("Speed"), _("Extra actions"), _("Spend no Speed"), speed.PAYS()),
        _(
            "Each point buys one more action, for 1 PS or 1 EP."
            " Your Speed score is the most that you can spend in a pass."
        ),
        "A pass",
    ),
    Entry(
        (_("Ranks"), _("Rank 4+"), _("Rank 3"), _("Rank 2"), _("Rank 1")),
        _(
            "A pass counts down: someone with three actions acts at ranks 3, 2 and 1."
            " In each rank the manoeuvres come first, and then a salvo."
        ),
        "A pass",
    ),
    Entry(
        (fields.HANDLING, _("Handling {handling}")),
        _(
            "The most manoeuvres that the craft allows in a pass, though a talented pilot can buy"
            " more. It also helps in a chase."
        ),
        "A pass",
    ),
    Entry(
        (_("Evade"), _("Fire from {foes}: {amount}")),
        _(
            "A Piloting test whose effect comes off a foe's shots at you until the pass ends."
            " Each further foe makes it 1 harder."
        ),
        "A pass",
    ),
    Entry(
        (_("Aim"), _("Aim at {foes}: {amount}")),
        _(
            "A Piloting test whose effect adds to your craft's shots at a foe until the pass ends."
            " Each further foe makes it 2 harder."
        ),
        "A pass",
    ),
    Entry(
        (manoeuvres.RISK,),
        _(
            "Up to 6 that a pilot chooses to take off the test. A success adds twice as much to"
            " the effect, and a fumble adds it once, against the pilot."
        ),
        "A pass",
    ),
    Entry(
        (_("Fire"), _("Strike"), _("{harm} incoming")),
        _(
            "Everyone in a salvo attacks at once."
            " Damage lands after the last shot, so someone who falls still gets theirs."
        ),
        "A pass",
    ),
    Entry(
        (_("Fire first"), _("Strike first"), gunners.GOES_FIRST()),
        _(
            "With talent +1 or better, a Speed point puts this attack ahead of the salvo."
            " A target that it destroys does not hit back."
        ),
        "A pass",
    ),
    Entry(
        (shots.WEAPON,),
        _(
            "What the weapon adds to its damage roll: −4 for a light gun, +4 for a heavy one and"
            " +6 for a bazooka."
        ),
        "A pass",
    ),
    Entry(
        (_("Direct the guns"), _("Guns directed at {foe}")),
        _("It picks the target of the automatic guns. Left alone, they fire at the easiest one."),
        "A pass",
    ),
    Entry(
        (_("Chase"), _("Break away")),
        _(
            "Both pilots test, and the runner gets away with the greater margin."
            " In a fight, breaking away replaces the manoeuvre at rank 1."
        ),
        "The chase",
    ),
    Entry(
        (fields.SHIELD,),
        _(
            "It comes off the damage roll of a sabre, stunner or blaster."
            " It does nothing against other weapons."
        ),
        "On foot",
    ),
    Entry(
        (fields.FORCE, _("{talent} +{bonus} for {span}")),
        _(
            "For 1 EP and no action, it gives your level + 1 in PS, or adds your level to"
            " Piloting, Gunnery or Combat for 24 hours."
        ),
        "On foot",
    ),
    Entry(
        (_("PV"), _("Down")),
        _(
            "Life points, which wounds take away."
            " At 0 you are out of the fight. One comes back each midnight."
        ),
        "Between fights",
    ),
    Entry(
        (_("PS"), _("Unconscious")),
        _(
            "Breath points, spent on Speed and lost to stunners."
            " At 0 you are out of the fight. One comes back each hour."
        ),
        "Between fights",
    ),
    Entry(
        (_("EP"),),
        _(
            "Psyche points, spent on Speed and the Force."
            " You cannot spend the last. One comes back each week."
        ),
        "Between fights",
    ),
    Entry(
        (_("Stock pilot"),),
        _(
            "The value and talent of the pilot who flies the craft when no conscious character"
            " holds the post."
        ),
        "Our rulings",
    ),
)
