"""Holds working cues for a builder to copy."""

from inspect import cleandoc
from typing import NamedTuple


class Example(NamedTuple):
    name: str
    summary: str
    # Commands that build what it names, typed in the room that it is for.
    needs: tuple[str, ...]
    text: str


def _example(name: str, summary: str, text: str, *needs: str) -> Example:
    return Example(name, summary, needs, cleandoc(text))


EXAMPLES = (
    _example(
        "floor",
        "A creaking floor",
        """
        when someone enters
        if chance 50%
          one of
            emit A board groans under {name}.
            emit The floor creaks, and a moment later creaks again by itself.
            tell The boards give a little. Best not to stand just there.
          end
        end
        """,
    ),
    _example(
        "bookcase",
        "A secret door",
        """
        when someone types "pull red book"
        if exit passage is shown
          tell The bookcase already stands open.
        else
          emit {name} tips a red book, and the whole case swings inward.
          show exit passage
          wait 2 minutes
          emit The bookcase sighs shut.
          hide exit passage
        end
        """,
        "dig Priest Hole=passage,out",
        "exit hide passage",
        "prop bookcase=Sermons, grey with dust. One red book has none on it.",
    ),
    _example(
        "riddle",
        "A riddle",
        """
        when someone types "answer *" shown
        if words contains "echo"
          emit The stone lips smile, and the floor turns under {name}.
          set their guesses to 0
          move them to Treasury
        else
          add 1 to their guesses
          tell "Not {words}," says the face.
          if their guesses >= 3
            tell More kindly, it adds: "Try shouting down a well."
          end
        end
        """,
        "dig Treasury=crack,out",
        "exit delete crack",
        "prop stone face=Cut beneath it: I SPEAK ALL TONGUES, AND NEVER FIRST.",
    ),
    _example(
        "lock",
        "A key and lock",
        """
        when someone takes exit vault
        if they carry iron key
          tell The key turns twice, stiffly, and lets you by.
        else
          refuse The gate is locked. Its keyhole is as long as your thumb.
        end
        """,
        "dig Vault=vault,out",
        "item iron key=Heavy, and colder than the room.",
    ),
    _example(
        "dusk",
        "Day and night",
        """
        when someone enters
        when every 5 minutes
        if it is night and sky is not "dark"
          set sky to "dark"
          describe as moonlit
          ambient The last of the light has gone from the rooftops.
        else if it is day and sky is "dark"
          set sky to "light"
          describe as usual
          ambient The sky has paled, and the sparrows have noticed.
        end
        """,
        "room variant moonlit=Moonlight lies on everything like a dust sheet.",
    ),
    _example(
        "weather",
        "Weather",
        """
        when every 15 minutes anywhere
        one of
          ambient Rain comes over the hill and settles in.
          ambient The wind drops. Somewhere a gutter is still running.
          ambient Thunder shifts its furniture, a long way off.
          ambient The clouds part, think better of it, and close.
        end
        """,
    ),
    _example(
        "tube",
        "An intercom",
        """
        when someone types "call *" shown
        emit {name} speaks into the brass tube.
        emit in Kitchen: The speaking tube whistles, and says: "{words}"
        """,
        "dig Kitchen=down,up",
    ),
    _example(
        "guests",
        "A guest list",
        """
        when someone takes exit ballroom
        if they are Mira or they are Tobias or they carry invitation
          Footman says You are expected. Mind the step.
        else
          Footman poses reads his list to the end, and then the back of it.
          refuse You are not on the list. An invitation would do instead.
        end
        """,
        "dig Ballroom=ballroom,out",
        "npc new Footman",
        "item invitation=Stiff cream card. The name on it has run.",
    ),
    _example(
        "ferry",
        "A ferry",
        """
        when someone types "ring bell" shown
        if ferry is "crossing"
          refuse The ferry is already under way.
        end
        set ferry to "crossing"
        lock exit ashore
        emit The chain lifts, dripping, and the bank slides away.
        wait 30 seconds
        if side is "far"
          point exit ashore to Near Bank
          set side to "near"
        else
          point exit ashore to Far Bank
          set side to "far"
        end
        unlock exit ashore
        set ferry to "moored"
        emit The ferry nudges the {side} bank.
        """,
        "dig Near Bank=ashore,ferry",
        "dig Far Bank=swim,ferry",
        "exit delete swim",
    ),
    _example(
        "shop",
        "A shopkeeper",
        """
        when someone types "haggle" shown
        if they carry lantern
          Old Tom says One each. I'm not made of lanterns.
        else if they agree to "Buy Old Tom's lantern for 5?"
          # Money is on a sheet, so a GM has to approve this cue.
          charge 5
          give lantern
          Old Tom says Keep it out of the wind, and it'll see you home.
        else
          Old Tom poses shrugs. "Dark's free."
        end
        """,
        "npc new Old Tom",
        "item lantern=Tin and horn, with a thumb of candle left.",
    ),
    _example(
        "trap",
        "A trap",
        """
        when someone enters
        if trap is "sprung"
          done
        else if they pass Stealth-2
          tell You feel a flagstone tilt, and ease your weight off it.
        else
          emit A flagstone sinks under {name}. Darts hiss from the wall.
          # Health is on a sheet, so a GM has to approve this cue.
          harm 3
          set trap to "sprung"
          wait 10 minutes
          set trap to "ready"
          ambient Behind the wall, something winds itself up again.
        end
        """,
    ),
)
