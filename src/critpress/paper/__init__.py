"""Printed pieces: planned, fitted by measuring, and imposed on sheets."""
