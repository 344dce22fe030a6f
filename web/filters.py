"""For the templates."""

from django.template import Library

register = Library()
