"""Turns a checked project into a site and PDFs."""
