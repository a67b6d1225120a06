"""What the pages teach, a folder for each topic.

In each, `experiments` has one seeded function for each claim, which the page and the claim's test
both call, and `figures` draws the results and trains nothing. What topics share is in `common`.
They change with the site: only `helpers` is a stable interface.
"""
