from django.core.management import call_command


def test_the_migrations_match_the_models(engine, capsys):
    call_command("makemigrations", "records", check=True, dry_run=True, skip_checks=True)
    assert "No changes detected" in capsys.readouterr().out
