from server import child

child.follow_parent()


def main() -> None:
    import django
    import evennia
    from django.conf import settings

    django.setup()
    child.begin_logging(settings.SERVER_LOG_FILE)
    evennia._init()

    from server.game.prepare import prepare

    prepare(child.report)
    child.run_application()


main()
