"""Telnet for terminals and MUD clients, with a module for each protocol that rides on it."""

from server.portal.telnet.connection import TelnetConnection

__all__ = ["TelnetConnection"]
