"""What goes wrong in practice, looked for by `tablee serve` and `tablee doctor` alike."""
