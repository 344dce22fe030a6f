"""Founds a Group, and changes its Charter, members, GMs and leader."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

import msgspec

from world.core import (
    audit_log,
    clock,
    configured,
    lookup,
    membership,
    news,
    online,
    questions,
    rights,
    rule_systems,
)
from world.core.events import publish
from world.core.questions import Answer, Topic
from world.dreams import doors, travel
from world.groups import applications, charters, naming, seals
from world.groups.events import ChangingRules
from world.records.models import Channel, Group, Question
from world.rules import charter, days
from world.rules.charter import Terms
from world.text.message import Notice, Refusal, notice
from world.text.names import name_key, pick, title
from world.text.wording import count, duration, series

if TYPE_CHECKING:
    from world.core.protocols import Character


_CLOSED_LATELY = timedelta(days=30)


def establish(name: str, terms: Terms, **settings: object) -> Group:
    group = Group.objects.create(
        name=name,
        key=name_key(name),
        charter=msgspec.to_builtins(terms),
        founded_at=clock.now(),
        **settings,
    )
    Channel.objects.create(name=name, group=group)
    return lookup.group(group.pk)


def _check_may_lead_another(character: Character) -> None:
    most = configured.limits().groups_per_player
    theirs = Group.objects.filter(leader__account_id=character.player.id)
    if theirs.filter(closed_at=None).count() >= most:
        raise Refusal("A player may lead {} Groups here, and you lead them all.", most)
    # A closed Group keeps its name, so one player could otherwise use them all up.
    if theirs.filter(closed_at__gt=clock.now() - _CLOSED_LATELY).count() > most:
        raise Refusal(
            "You have closed more than {} in {}. Wait before you lead another.",
            count(most, "Group"),
            duration(_CLOSED_LATELY),
        )


def _check_adult(leader: Character, terms: Terms) -> None:
    if terms.is_adult and not configured.config().adult_groups:
        raise Refusal("This game's operator has not turned Adult Groups on.")
    if terms.is_adult and not (
        leader.player.record.is_adult and leader.record.is_adult and not leader.record.is_child
    ):
        raise Refusal("First declare yourself and your character adults. See `help adult`.")


def found(leader: Character, name: str, kind: str) -> None:
    terms = charter.amend_terms(Terms(), {"kind": kind} if kind else {}, rule_systems.names())
    _check_adult(leader, terms)
    _check_may_lead_another(leader)
    naming.check_free(name)
    group = establish(name, terms, leader_id=leader.id)
    membership.accept(leader, group)
    next_steps = notice(
        "You lead {}. Change its terms like this: `group set {} rules=furre cool=2 play=strict`. "
        "To bring a Dream of yours into its Continuity, stand there and type `dream group {}`.",
        *[name] * 3,
    )
    online.tell(leader, *charters.show(leader, group), next_steps)


def change(leader: Character, group: Group, settings: dict[str, str]) -> None:
    membership.check_leader(leader, group)
    of_terms = {key: typed for key, typed in settings.items() if key not in charter.ADMINISTRATION}
    terms = charter.amend_terms(group.terms, of_terms, rule_systems.names())
    _check_adult(leader, terms)
    if "admit" in settings:
        choices: dict[str, object] = {"anyone": False, "invited": True}
        group.change(is_by_invitation=charter.choose("admit", settings["admit"], choices))
    if "continuity" in settings:
        group.change(continuity=title(settings["continuity"], "a Continuity"))
    _amend(leader, group, terms, ", ".join(of_terms))


def set_option(leader: Character, group: Group, name: str, typed: str) -> None:
    """One of the settings that the Group's rule system offers."""
    membership.check_leader(leader, group)
    system = rule_systems.of(group)
    offered = [*system.sheets.default_options, *[days.DAWN] * system.has("health")]
    option = pick(name, offered, lambda one: [one])
    if option is None:
        raise Refusal("The options that {} has are: {}.", system.name, series(offered) or "none")
    value = days.read_dawn(typed) if option == days.DAWN else system.sheets.option(option, typed)
    options = group.terms.options | {option: value}
    _amend(leader, group, msgspec.structs.replace(group.terms, options=options), option)


def _amend(leader: Character, group: Group, terms: Terms, changed: str) -> None:
    if has_new_rules := terms.rules != group.terms.rules:
        publish(ChangingRules(group))
    if terms != group.terms:
        group.amend(terms)
        membership.accept(leader, group)
        audit_log.note(
            leader, group, f"changed the Charter ({changed})", membership.everyone_in(group)
        )
        travel.put_charter_again(group, changed)
        travel.review(one for dream in seals.dreams_of(group) for one in dream.occupants)
    online.tell(leader, *charters.show(leader, group), notice("The Charter is saved."))
    if has_new_rules and (system := rule_systems.find(group)):
        for step in system.sheets.first_steps():
            online.tell(leader, step)


def join(character: Character, group: Group) -> None:
    if why := membership.why_not_admitted(character, group):
        raise Refusal("{}", why.spans)
    if membership.has_accepted(character, group):
        raise Refusal("You are a member of {} already.", group.name)
    if len(questions.waiting(character)) >= questions.MOST_WAITING:
        raise Refusal("Too many questions are waiting for you. Answer some first: see `asks`.")
    travel.put_charter(character, group)


def accept_as_read(character: Character, group: Group, version: str) -> Notice:
    """For the site, where the Charter was shown on a page and not with a question."""
    if version != str(group.charter_version):
        raise Refusal("The Charter has changed since you opened this page. Read it again.")
    return travel.accept_charter(character, group)


def _welcome(gm: Character, group: Group, character: Character, *, as_gm: bool) -> None:
    applications.close_as_invited(gm, group, character)
    standing = membership.of(character, group)
    standing.is_invited, standing.is_removed = True, False
    standing.is_gm = standing.is_gm or as_gm
    standing.save()
    what = "be a GM of" if as_gm else "join"
    audit_log.note(gm, group, f"invited {character.name} to {what} {group.name}", [character])
    online.tell(gm, notice("You invite {} to {} {}.", character.name, what, group.name))
    here = gm.room.dream
    if here.group == group and rights.owns(gm, here) and not doors.may_know_of(character, here):
        online.tell(
            gm, notice("To let them into this Dream too: `dream invite {}`.", character.name)
        )
    if not membership.can_see(character, group):
        return
    if standing.accepted_version:
        told = notice("{} has made you a GM of {}. See `help gm`.", gm.name, group.name)
    else:
        told = notice(
            "{} invites you to {} {}. Type `group join {}`.", gm.name, what, group.name, group.name
        )
    news.send(character, told, by=gm)


def invite(gm: Character, group: Group, character: Character) -> None:
    membership.check_gm(gm, group)
    membership.check_open(group)
    standing = membership.of(character, group)
    if standing.accepted_version or standing.is_invited:
        raise Refusal("{} is already in {}, or invited.", character.name, group.name)
    _welcome(gm, group, character, as_gm=False)


def appoint(leader: Character, group: Group, character: Character) -> None:
    membership.check_leader(leader, group)
    if membership.of(character, group).is_gm or group.leader_id == character.id:
        raise Refusal("{} is a GM of {} already.", character.name, group.name)
    _welcome(leader, group, character, as_gm=True)


def dismiss(leader: Character, group: Group, character: Character) -> None:
    membership.check_leader(leader, group)
    standing = membership.of(character, group)
    if not standing.is_gm:
        raise Refusal("{} is not a GM that you appointed.", character.name)
    standing.change(is_gm=False)
    audit_log.note(leader, group, f"ended {character.name}'s term as a GM", [character])
    _tell_both(leader, character, group, "is no longer a GM of")


def _tell_both(actor: Character, character: Character, group: Group, what: str) -> None:
    message = notice("{} {} {}.", character.name, what, group.name)
    online.tell(actor, message)
    if character != actor and membership.can_see(character, group):
        news.send(character, message, by=actor)


def _part(character: Character, group: Group, *, is_removed: bool) -> None:
    """Their Dreams leave with them, or they would be shut out of their own."""
    standing = membership.of(character, group)
    standing.accepted_version = standing.accepted_cool = None
    standing.is_gm = standing.is_invited = False
    standing.rank = None
    standing.is_removed = standing.is_removed or is_removed
    standing.save()
    for dream in seals.dreams_of(group):
        if dream.record.owner_id == character.id:
            seals.lift(dream)
    travel.show_out_of(character, group)


def remove(gm: Character, group: Group, character: Character) -> None:
    membership.check_gm(gm, group)
    if group.leader_id == character.id:
        raise Refusal("The leader cannot be removed.")
    if membership.of(character, group).is_gm:
        membership.check_leader(gm, group)
    _part(character, group, is_removed=True)
    audit_log.note(gm, group, f"removed {character.name} from {group.name}", [character])
    _tell_both(gm, character, group, "has been removed from")


def leave(character: Character, group: Group) -> None:
    if group.leader_id == character.id and not group.closed_at:
        raise Refusal("You lead it. First hand it over: `group give {}=NAME`.", group.name)
    if not membership.of(character, group).accepted_version:
        raise Refusal("You are not a member of {}.", group.name)
    _part(character, group, is_removed=False)
    online.tell(character, notice("You have left {}.", group.name))


def offer(leader: Character, group: Group, heir: Character) -> None:
    if group.leader_id != leader.id:
        raise Refusal("Only a Group's own leader may hand it over.")
    membership.check_open(group)
    if heir == leader or not membership.belongs(heir, group):
        raise Refusal("It can go only to another of its members.")
    _LEADING.withdraw(group.pk)
    question = f"{leader.name} would like you to lead {group.name}. Will you?"
    _LEADING.ask(heir, group.pk, question, by=leader)
    online.tell(leader, notice("You ask {} to lead {}.", heir.name, group.name))


def _settle(heir: Character, asked: Question, answer: Answer) -> None:
    group = lookup.group(asked.subject)
    assert group.leader_id
    leader = lookup.character(group.leader_id)
    if answer is not Answer.YES or group.closed_at or not membership.belongs(heir, group):
        told = [leader] if answer is Answer.LAPSED else [leader, heir]
        online.tell_all(told, notice("{} keeps its leader.", group.name))
        return
    _check_may_lead_another(heir)
    group.change(leader=heir.record)
    audit_log.note(leader, group, f"handed {group.name} over to {heir.name}", [heir])
    online.tell_all([leader, heir], notice("{} now leads {}.", heir.name, group.name))


_LEADING = Topic("lead group", _settle)
