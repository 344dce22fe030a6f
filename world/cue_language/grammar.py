"""Holds the grammar of one line of a cue. How lines nest is left to `parsing`."""

import re
from functools import cache

from lark import Lark

# A name needs no quotes unless it holds a word that would end it, so each place for a name has
# its own terminal, which stops at that word. A keyword is its own name after an underscore.
_GRAMMAR = r"""
?start: _WHEN happening (SHOWN ANYWHERE? | ANYWHERE SHOWN?)? -> when
    | _IF either _THEN? ":"?                        -> if_
    | _ELSE _IF either _THEN? ":"?                  -> else_if
    | _ELSE ":"?                                    -> else_
    | _ONE _OF ":"?                                 -> one_of
    | _END _IF?                                     -> end
    | (TELL | EMIT | AMBIENT) TEXT                  -> say
    | EMIT _IN_A_ROOM BEFORE_COLON ":" TEXT         -> emit_in
    | NPC (SAYS | POSES) TEXT                       -> npc_say
    | NPC ATTACKS                                   -> act
    | _SET variable _TO operand                     -> set
    | ADD operand _TO variable                      -> change
    | SUBTRACT operand _FROM variable               -> change
    | (OPEN | CLOSE | LOCK | UNLOCK | HIDE | SHOW) exit -> act
    | POINT exit _TO LAST                           -> act
    | (GIVE | TAKE) LAST                            -> act
    | MOVE _THEM _TO LAST                           -> act
    | BRING _IN LAST                                -> act
    | SEND _AWAY LAST                               -> act
    | _DESCRIBE [BEFORE_AS] _AS LAST                -> describe
    | (HARM | HEAL | PAY | CHARGE) NUMBER           -> amount
    | _REFUSE TEXT                                  -> refuse
    | _WAIT duration                                -> wait
    | _RUN LAST                                     -> run
    | _DONE                                         -> done

happening: _SOMEONE (ENTERS | LEAVES)
    | _SOMEONE (TYPES | SAYS) QUOTED                -> phrase
    | _SOMEONE TAKES _EXIT SUBJECT
    | _SOMEONE LOOKS _AT SUBJECT
    | _SOMEONE (GETS | DROPS | USES) SUBJECT
    | _SOMEONE GIVES BEFORE_TO _TO SUBJECT
    | _A_SCENE (BEGINS | ENDS)
    | FALLER FALLS
    | CALLED
    | _EVERY duration                               -> every
    | _THE_TIME _IS CLOCK                           -> clock

?either: both (_OR both)*
?both: test (_AND test)*
?test: _NOT test                                    -> not_
    | "(" either ")"
    | variable _IS [NOT_SO] operand                 -> is_
    | variable (SIGN | CONTAINS) operand            -> compare
    | _THEY [DO_NOT]  deed                          -> maybe_not
    | _THEY _ARE [NOT_SO] being                     -> maybe_not
    | _IT _IS [NOT_SO] time_of_day                  -> maybe_not
    | exit _IS [NOT_SO] (LOCKED | UNLOCKED | OPEN | CLOSED | HIDDEN | SHOWN) -> exit_is
    | _CHANCE NUMBER "%"                            -> chance
deed: CARRY TESTED | _HAVE RANK TESTED | PASS TESTED
    | _AGREE _TO QUOTED                             -> agree
being: [IN_ONE] TESTED
time_of_day: DAY | NIGHT | MORNING | AFTERNOON | EVENING

exit: _EXIT WAY [_IN WAY_ROOM]
variable: [THEIR] VARIABLE
?operand: variable | NUMBER -> number | QUOTED -> text
duration: [NUMBER] UNIT

TEXT: /\S.*/
LAST: /\S.*/
QUOTED.3: /"[^"]*"/
NUMBER.3: /[+-]?[0-9]+(?![\w.])/
CLOCK: /[0-9]{1,2}:[0-9]{2}/
UNIT: /(second|minute|hour|day)s?\b/i
SIGN: /[<>]=?/
VARIABLE: /[^\W\d]\w{0,39}\b/
NOT_SO.2: /not\b/i
IN_ONE.2: /in\b/i
DO_NOT.2: /(do +not|don't)\b/i
_A_SCENE.2: /(a|the) +scene\b/i
_THE_TIME.2: /the +time\b/i
_IN_A_ROOM.2: /(?-i:in|IN) (?=[^:]{1,64}:)/
NPC: /("[^"]+"|\S.{0,60}?)(?= +(says|poses|attacks)\b)/i
FALLER: /("[^"]+"|\S.{0,60}?)(?= +falls\b)/i
BEFORE_COLON: /"[^"]+"|[^\s:][^:]*/
BEFORE_AS: /("[^"]+"|\S.{0,60}?)(?= +as )/i
BEFORE_TO: /("[^"]+"|\S((?! to ").){0,60})(?= +to )/i
SUBJECT: /"[^"]+"|\S.{0,60}?(?=( +anywhere)?$)/i
WAY: /"[^"]+"|\S.{0,60}?(?= +(in(?! +(in|is|to) )|is|to) |$)/i
WAY_ROOM: /"[^"]+"|\S.{0,60}?(?= +(is|to) |$)/i
TESTED: /"[^"]+"|\S.{0,60}?(?= +(and|or)\b| *\)|( +then)?:?$)/i
%ignore /\s+/
"""


@cache
def line_parser() -> Lark:
    defined = set(re.findall(r"^([A-Z_]+)[.:]", _GRAMMAR, re.MULTILINE))
    rules = _GRAMMAR.partition("\nTEXT:")[0]
    keywords = sorted(set(re.findall(r"\b[A-Z_]{2,}\b", rules)) - defined)
    terminals = (rf"{word}.2: /{word.strip('_').lower()}(?![\w'-])/i" for word in keywords)
    return Lark(_GRAMMAR + "\n".join(terminals), parser="lalr")
