"""One open document with its checking and suggesting, for any front end.

`engine` has what all documents share, and `open_document` the `Workspace` of each. `choices` and
`origin` serve the commands too, so this file imports nothing: they start sooner without asyncio.
"""
