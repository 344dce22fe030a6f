"""Defines how a rule system makes, shows and stores a character sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from world.rules.capabilities.base import Capability, as_json
from world.rules.catalog import Bound, bound_to
from world.rules.catalog.bound import loaded_under
from world.rules.parsing import find, first_word
from world.rules.results import Adjustment, Change, Details, ReadyMade
from world.rules.serendipity import AVERAGE_INTL
from world.text.events import Action
from world.text.message import Block, Heading, Paragraph, Refusal, Span, notice, paragraph, table
from world.text.wording import series

# A Group's settings for its rule system. One that is missing has its default.
Options = Mapping[str, str]


class BaseSheet(Bound, frozen=True, forbid_unknown_fields=True):
    """Subclass it with the system's own fields, giving each a default."""

    # Raise it when the fields change, and convert older sheets in `SheetRules.load`.
    format: int = 1
    is_finished: bool = False


def require_finished(sheet: BaseSheet) -> None:
    if not sheet.is_finished:
        raise Refusal("That needs a finished sheet. Type `sheet` to see what is left to do.")


def require_theirs_finished(sheet: BaseSheet) -> None:
    if not sheet.is_finished:
        raise Refusal("Their sheet is not finished. Try again once they have typed `sheet done`.")


class SheetRules[S: BaseSheet](Capability, ABC):
    """A subclass must give `sheet_type` and `show`. Most give `steps` and `problems` too."""

    # By the word after `sheet`. Each takes a sheet and the rest of the line, and gives a new sheet.
    steps: Mapping[str, Callable[[S, str], S]] = {}
    # Finished sheets for `sheet pregen` and for NPCs. The first is the default.
    ready_made_sheets: Sequence[ReadyMade[S]] = ()
    # What a Group can set with `group option`, by name.
    default_options: Options = {}

    @property
    @abstractmethod
    def sheet_type(self) -> type[S]:
        """Set it as a class attribute."""

    @abstractmethod
    def show(self, sheet: S, name: str) -> Sequence[Block]:
        """Everything, for the character's player or a GM. It opens with a `Heading`."""

    def show_public(self, sheet: S, name: str) -> Sequence[Block]:
        """For other players, where the Charter allows. Override it if a sheet holds a secret."""
        return self.show(sheet, name)

    def actions(self, sheet: S) -> Sequence[Action]:
        """Buttons for a finished sheet's panel."""
        return ()

    def problems(self, sheet: S, options: Options) -> Sequence[Paragraph]:
        """One for each thing that keeps the sheet from being finished."""
        return ()

    def option(self, name: str, typed: str) -> str:
        """The value to store for one of `default_options`. It is shown in the Charter."""
        raise self.no_rules_for(f"changing {name}")

    def first_steps(self) -> Sequence[Block]:
        """For a leader who has just picked these rules, if there is more to do before play."""
        return ()

    def blank(self, options: Options) -> S:
        return bound_to(self.catalog, self.sheet_type())

    def guide(self, sheet: S, options: Options) -> Sequence[Block]:
        """For an unfinished sheet: what is chosen, what is left, and what to type next."""
        steps = [paragraph("Type `sheet {}` and your choice.", step) for step in self.steps]
        return [
            *self.show(sheet, "Your sheet so far"),
            *self.problems(sheet, options),
            *steps,
            paragraph("`sheet done` finishes it."),
        ]

    def is_edit(self, typed: str) -> bool:
        """Whether the words after `sheet` are for `edit`, and so are not somebody's name."""
        return first_word(typed)[0] in self.steps

    def edit(self, sheet: S, typed: str, options: Options) -> Change[S]:
        """One step. Finished sheets come here too, and are refused what they cannot do."""
        if sheet.is_finished:
            raise Refusal("Your sheet is finished. Only a GM can change it.")
        after = self._take_step(sheet, typed)
        return Change(after, tuple(self.guide(after, options)))

    def adjust(self, sheet: S, typed: str) -> Adjustment[S]:
        """A GM's change to a finished sheet. With no words, the refusal lists the forms."""
        return Adjustment(self._take_step(sheet, typed), f"{typed}.")

    def _take_step(self, sheet: S, typed: str) -> S:
        step, choice = first_word(typed)
        if not self.steps:
            raise self.no_rules_for("changing a sheet")
        if step not in self.steps:
            raise Refusal("Begin with what to change: {}.", series(self.steps, "or"))
        return self.steps[step](sheet, choice)

    def approval_reasons(self, sheet: S) -> Sequence[str]:
        """Why a GM must approve the sheet, if one must. These may name secrets."""
        return ()

    def finish(self, sheet: S, options: Options) -> Change[S]:
        """Refuses with every problem at once. It takes any approval as already given."""
        if problems := self.problems(sheet, options):
            listed = tuple(span for one in problems for span in (Span(" "), *one.spans))
            raise Refusal("Your sheet is not ready.{}", listed)
        said = notice("Your sheet is finished. `sheet` shows it.")
        return Change(replace(sheet, is_finished=True), (said,))

    def is_finished(self, sheet: S) -> bool:
        return sheet.is_finished

    def ready_made(self, typed: str, options: Options) -> ReadyMade[S]:
        """A finished sheet, by its name. With no name, the default one."""
        offered = self._offered(options)
        chosen = find(
            typed.strip() or offered[0].name, offered, "ready-made sheet", "sheet pregens"
        )
        return ReadyMade(chosen.name, chosen.summary, replace(chosen.sheet, is_finished=True))

    def ready_made_list(self) -> Sequence[Block]:
        offered = self._offered({})
        return [
            Heading("Ready-made sheets"),
            table((one.name, one.summary) for one in offered),
            paragraph("Take one like this: `sheet pregen {}`.", offered[0].name),
        ]

    def _offered(self, options: Options) -> Sequence[ReadyMade[S]]:
        """A blank sheet serves, if it is legal, so that a GM can still bring in NPCs."""
        if self.ready_made_sheets:
            return self.ready_made_sheets
        if self.problems(blank := self.blank(options), options):
            raise Refusal("{} has no ready-made sheets. Players start with `sheet new`.", self.name)
        return [ReadyMade("Commoner", "A new sheet, with nothing changed.", blank)]

    def check_entry(self, thing: object) -> None:
        """Refuses a Group's new or changed entry, if it cannot work with the rest of `catalog`."""

    def check_catalog(self) -> None:
        """Refuses a change that has left `catalog` unfit for play, as with no species on offer."""

    def is_child(self, sheet: S) -> bool:
        """A child is kept out of every Adult Group."""
        return False

    def serendipity(self, sheet: S) -> tuple[int, bool]:
        """The INTL to use for Serendipity, and whether the character is Lucky."""
        return AVERAGE_INTL, False

    def serendipity_stat(self, sheet: S) -> str:
        """What that INTL is worked out from, such as "Mental 3", in rules that have none."""
        return ""

    def dump(self, sheet: S) -> Details:
        return as_json(sheet)

    def load(self, stored: Mapping[str, object]) -> S:
        return loaded_under(self.catalog, msgspec.convert(stored, self.sheet_type))
