"""The client behind `tablee bot`. It uses only the public protocol."""
