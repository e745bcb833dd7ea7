"""Pictures drawn by code, for whatever has none uploaded."""
