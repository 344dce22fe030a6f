"""Commands to find people, and to be found."""

import re

from commands.base import Command, Takes
from commands.things.playing import Everyday
from world.core import muting, rights
from world.scenes import gm_powers, replaced_texts
from world.sheets import party
from world.social import company, following, profiles, summons
from world.text.clean import one_line, prose
from world.text.message import Refusal, notice
from world.text.names import name_key

_NOTE_LIMIT = 120
_PRONOUNS = re.compile(r"[^\W\d_]{1,12}(?:[/ ][^\W\d_]{1,12}){0,3}")


class _Company(Command):
    help_category = "Company"


class Who(_Company):
    key = "who"
    takes = Takes.NOTHING

    def run(self) -> None:
        self.show(*company.who(self.me if self.session.puid else None))


class WhoIsHere(_Company):
    key = "ws"
    takes = Takes.NOTHING

    def run(self) -> None:
        self.show(*company.here(self.me))


class Where(_Company):
    key = "where"
    aliases = ["wa"]
    takes = Takes.NOTHING

    def run(self) -> None:
        self.show(*company.where(self.me))


class Finger(_Company):
    key = "finger"
    usage = "NAME"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, has_text, text = self.words().partition("=")
        character = self.me if name_key(name) == "me" else self.someone_known(name)
        if has_text:
            if character != self.me:
                raise Refusal("You can write only your own note: `finger me=TEXT`.")
            muting.check(self.me)
            note = prose(text)
            replaced_texts.keep(self.me, "finger note", self.me.record.about, note)
            self.me.record.change(about=note)
        self.show(*company.finger(self.me, character))


class Profile(_Company):
    key = "profile"
    usage = "on|off"
    help_category = "Your character"

    def run(self) -> None:
        if self.args.lower() not in ("", "on", "off"):
            raise self.misused()
        if self.args:
            profiles.publish(self.me, is_on=self.args.lower() == "on")
        self.show(profiles.state(self.me))


class Pronouns(_Company):
    key = "pronouns"
    usage = "she/her"
    help_category = "Your character"

    def run(self) -> None:
        if not _PRONOUNS.fullmatch(self.words()):
            raise self.misused()
        pronouns = "" if self.args.lower() == "none" else self.args
        self.me.record.change(pronouns=pronouns)
        self.show(notice("{}'s pronouns are {}.", self.me.name, pronouns or "not shown"))


class Watch(_Company):
    key = "watch"
    aliases = ["wf"]

    def run(self) -> None:
        if self.args:
            company.watch(self.me, self.someone_known(self.args), is_on=True)
        else:
            self.show(*company.watched(self.me))


class Unwatch(_Company):
    key = "unwatch"
    usage = "NAME"

    def run(self) -> None:
        company.watch(self.me, self.someone(self.words()), is_on=False)


class LookForRoleplay(_Company):
    key = "lfrp"

    def run(self) -> None:
        match self.args.lower():
            case "list" | "who":
                self.show(*company.seekers(self.me))
            case "off":
                company.seek(self.me, None)
            case word:
                company.seek(self.me, "" if word == "on" else one_line(self.args, _NOTE_LIMIT))


class Afk(_Company):
    key = "afk"

    def run(self) -> None:
        # Typing anything has already brought the player back.
        if self.args.lower() != "off":
            company.go_away(self.me, one_line(self.args, _NOTE_LIMIT))


class Summon(_Company):
    key = "summon"
    usage = "NAME[,NAME]"

    def run(self) -> None:
        if name_key(self.words()) != "all":
            summons.summon_each(self.me, self.several(self.args, self.someone))
        elif rights.is_gm_in(self.me, self.me.room.dream):
            summons.summon_each(self.me, party.elsewhere(self.actor))
        else:
            raise Refusal("Only a GM here may summon all. Name them: `summon NAME,NAME`.")


class Join(_Company):
    key = "join"
    usage = "NAME"

    def run(self) -> None:
        summons.join(self.me, self.someone(self.words()))


class Follow(Everyday):
    key = "follow"
    usage = "NAME"
    help_category = "Company"

    def act(self) -> None:
        if not self.args:
            self.show(following.state(self.me))
            return
        try:
            leader = self.someone(self.args)
            gm_powers.check_present(leader, self.me.room)
        except Refusal as refusal:
            self.pass_on(refusal)
        else:
            following.ask(self.me, leader)


class Unfollow(_Company):
    key = "unfollow"
    usage = "[NAME]"

    def run(self) -> None:
        following.unfollow(self.me, self.someone(self.args) if self.args else None)
