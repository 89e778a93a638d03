"""Live tables. The rest of the server uses the modules at this level.

The four packages are private. Each imports only from those after it in this order: `runtime`,
`handlers`, `play`, `state`.
"""
