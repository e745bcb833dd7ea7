"""Bringing a file's designs into the catalogue, all or nothing, and writing them out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts.columns import as_json
from campaigns.jobs.background import Report
from campaigns.models import Job
from rules.core.text import Refusal, Text, _
from rules.engine.design import Design as Plans
from rules.engine.fields import defaults
from rules.files import designs as files
from rules.files.exports import Entries
from rules.files.folding import fold
from rules.files.problems import Problem
from rules.files.questions import Answers, Questions
from rules.files.rows import Row
from rules.registry import RULESETS
from ships import catalogue
from ships.models import Design, Revision

JOB = "import-designs"
SHOWN, NAMED = 100, 5
BATCH = 500
Progress = Callable[[float], None]


@dataclass
class Plan:
    """What an import would do."""

    problems: list[Problem]
    warnings: list[Problem]
    refused: int
    # Every row as it will be stored, with its status.
    designs: list[tuple[Plans, str]] = field(default_factory=list)
    new: list[Design] = field(default_factory=list)
    # Each with the values that it gets.
    changed: list[tuple[Design, dict[str, Any]]] = field(default_factory=list)

    @property
    def unchanged(self) -> int:
        return len(self.designs) - len(self.new) - len(self.changed)


def read(
    file: bytes | str, ruleset: str, progress: Progress, questions: Questions
) -> files.Reading:
    """A price list has no figures to tell its rulesets by, so the catalogue does."""
    slugs, names = {}, dict[str, set[str]]()
    for slug, name, rules in Design.objects.values_list("slug", "name", "ruleset"):
        slugs[slug] = rules
        names.setdefault(fold(name), set()).add(rules)
    return files.read(file, ruleset, progress, questions, files.Catalogue(slugs, names))


def stated(row: Row, stored: Design) -> dict[str, Any]:
    """What the file leaves out stays as it is."""
    read = as_json(row.design)
    values = {name: read[name] for name in catalogue.REVISED if name in row.given}
    # A design that was saved before a field existed has that field's default.
    held = defaults(RULESETS[stored.ruleset].design_fields) | stored.stats
    given = {key: value for key, value in read["stats"].items() if key in row.given}
    stats = stored.stats | {key: value for key, value in given.items() if value != held.get(key)}
    return values | {"stats": stats, "status": row.status or stored.status}


def plan(reading: files.Reading, status: str) -> Plan:
    """A row is matched by its slug or, with none, by its ruleset and name."""
    found = Plan(list(reading.problems), list(reading.warnings), reading.refused)
    every = list(Design.objects.all())
    by_slug = {each.slug: each for each in every}
    by_name: dict[tuple[str, str], list[Design]] = {}
    for each in every:
        by_name.setdefault((each.ruleset, fold(each.name)), []).append(each)
    taken, matched = {*by_slug, *(row.design.slug for row in reading.rows)}, set[str]()
    unpriced = []
    for row in reading.rows:
        design = row.design
        alike = by_name.get((design.ruleset, fold(design.name)), [])
        # Pena and Peña can both be in the catalogue, and each then answers to its own spelling.
        named = [each for each in alike if each.name.casefold() == design.name.casefold()] or alike
        stored = by_slug.get(design.slug) if design.slug else next(iter(named), None)
        if cause := clash(row, stored, len(named), matched):
            found.problems.append(Problem(row.place, cause))
            found.refused += 1
        elif stored:
            matched.add(stored.slug)
            values = stated(row, stored)
            after = replace(stored.copy, **{k: v for k, v in values.items() if k != "status"})
            found.designs.append((after, values["status"]))
            if any(getattr(stored, name) != value for name, value in values.items()):
                found.changed.append((stored, values))
        else:
            design = replace(design, slug=design.slug or catalogue.free_slug(design.name, taken))
            taken.add(design.slug)
            arrives = row.status or status
            # Players could take a published one for nothing.
            if arrives == Design.Status.PUBLISHED and not (design.price or "price" in row.given):
                arrives = Design.Status.DRAFT
                unpriced.append(row)
            found.designs.append((design, arrives))
            found.new.append(Design(**as_json(design), status=arrives))
    if unpriced:
        names = [row.design.name for row in unpriced[:NAMED]] + ["…"] * (len(unpriced) > NAMED)
        cause = _(
            "New designs without a price arrive as drafts, which nobody can buy: {names}.",
            names=", ".join(names),
        )
        found.warnings.insert(0, Problem(unpriced[0].place, cause))
    return found


def clash(row: Row, stored: Design | None, namesakes: int, matched: set[str]) -> Text | None:
    design = row.design
    if not stored and design.slug and row.given <= {"price"}:
        return files.no_such_slug(design.slug)
    if stored and stored.ruleset != design.ruleset:
        return _("The slug {slug} belongs to a design of another ruleset.", slug=design.slug)
    if not design.slug and namesakes > 1:
        return _(
            "Several designs are called {name}. Add a slug column to say which.", name=design.name
        )
    if stored and stored.slug in matched:
        return _("An earlier row is also {name}.", name=stored.name)
    return None


def batches(rows: list[Any]) -> Iterator[list[Any]]:
    return (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))


def apply(found: Plan, author: str, progress: Progress = lambda share: None) -> None:
    if found.problems:
        raise Refusal(_("Nothing was imported, because some rows are refused."))
    # Everything is worked out before the transaction, which on SQLite holds the only lock.
    seen = {design.pk: design.edited for design, _values in found.changed}
    as_shipped = [
        catalogue.revision(design) for design, _values in found.changed if not design.edited
    ]
    writes = [*((design, {}) for design in found.new), *found.changed]
    for done, (design, values) in enumerate(writes):
        catalogue.assign(design, values)
        progress(0.9 * done / len(writes))
    changed = [design for design, _values in found.changed]
    columns = [*catalogue.REVISED, "folded_words", "edited"]
    with transaction.atomic():
        now = Design.objects.select_for_update().values_list("pk", "slug", "edited")
        fresh = {design.slug for design in found.new}
        if any(slug in fresh or seen.get(pk, edited) != edited for pk, slug, edited in now):
            raise Refusal(_("The catalogue changed meanwhile, so nothing was imported. Try again."))
        for batch in batches(found.new):
            Design.objects.bulk_create(batch)
        for batch in batches(changed):
            Design.objects.bulk_create(
                batch, update_conflicts=True, unique_fields=["id"], update_fields=columns
            )
        later = [catalogue.revision(design, author) for design, _values in writes]
        Revision.objects.bulk_create([*as_shipped, *later], batch_size=BATCH)


def answers_in(job: Job) -> Answers:
    return msgspec.convert(job.request.get("answers", {}), Answers)


def as_job(job: Job, report: Report) -> dict[str, Any]:
    asked, questions = job.request, Questions(answers_in(job))
    report.save(percent=5)
    # Reading is all of a preview, and about half of an import.
    reach = 0.4 if asked["write"] else 0.9
    file = str(job.upload, "utf-8") if asked["pasted"] else bytes(job.upload)
    try:
        reading = read(file, asked["ruleset"], lambda done: report(0.05 + done * reach), questions)
    except Refusal as refusal:
        # Another encoding may yet make sense of it.
        return {"failure": refusal.reason, "questions": questions}
    found = plan(reading, asked["status"])
    summary = {
        "questions": questions,
        "new": [each.copy for each in found.new[:SHOWN]],
        "changed": [
            [each.ruleset, before, before | values]
            for each, values in found.changed[:SHOWN]
            for before in [catalogue.revision(each).values]
        ],
        "problems": found.problems[:SHOWN],
        "warnings": found.warnings[:SHOWN],
        "abridged": any(
            len(each) > SHOWN for each in (found.new, found.changed, found.problems, found.warnings)
        ),
        "counts": {
            "new": len(found.new),
            "changed": len(found.changed),
            "unchanged": found.unchanged,
            "refused": found.refused,
        },
    }
    if asked["write"]:
        apply(found, job.user.username if job.user else "", lambda share: report(0.5 + share / 2))
    return summary


def entries(ruleset: str) -> Entries:
    designs = Design.objects.filter(ruleset=ruleset) if ruleset else Design.objects.all()
    every = designs.order_by("ruleset", "price", "pk").iterator()
    return [(each.copy, each.status) for each in every]
