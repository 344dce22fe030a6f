"""Defines the error for an Evennia habit that cannot work here, and lists the uncalled hooks."""

_LOOKING = "listen for LookingAtRoom or LookingAtCharacter, in world.dreams.events"
_THINGS = "props and gear are records, not objects: see world.dreams.plans and world.sheets"
_INSTEAD = {
    **dict.fromkeys(
        (
            *("at_look", "at_desc", "return_appearance", "format_appearance"),
            *("get_display_header", "get_display_desc", "get_display_footer"),
            *("get_display_exits", "get_display_characters", "get_display_things"),
        ),
        _LOOKING,
    ),
    **dict.fromkeys(
        ("at_pre_get", "at_get", "at_pre_give", "at_give", "at_pre_drop", "at_drop"), _THINGS
    ),
    **dict.fromkeys(
        ("at_traverse", "at_post_traverse", "at_failed_traverse"),
        "use at_pre_move, whose move_type is 'traverse' for an exit",
    ),
    "announce_move_from": "use the room's at_object_leave",
    "announce_move_to": "use the room's at_object_receive",
    "at_pre_puppet": "use at_post_puppet",
    "at_pre_unpuppet": "use at_post_unpuppet",
    "at_cmdset_get": "call cmdset.add and cmdset.remove when things change",
    **dict.fromkeys(("at_server_reload", "at_server_shutdown"), "store each change as it is made"),
}


class Unsupported(TypeError):
    """A TypeError, so that the operator's log quotes it."""

    def __init__(self, what: str, instead: str) -> None:
        super().__init__(
            f"{what} does not work in Dreamhall: {instead}. See docs/developers/evennia.md."
        )


def check_hooks(kind: type) -> None:
    """Refuse a class that overrides a hook which nothing would call."""
    for base in kind.__mro__:
        if not base.__module__.startswith(("evennia.", "typeclasses.objects")):
            for hook in vars(base).keys() & _INSTEAD:
                raise Unsupported(f"{base.__name__}.{hook}", _INSTEAD[hook])
