"""Fights under any rule system."""
