"""One module for each subcommand of `tablee`."""
