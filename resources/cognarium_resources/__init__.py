"""Presets, published figures and icons that ship with Cognarium."""
