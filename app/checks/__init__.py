"""Checks for the mistakes that hosts make. `tablee serve` and `tablee doctor` share them."""
