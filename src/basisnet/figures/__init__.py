"""The toolkit that turns a Python function into a figure. Building its data needs only NumPy."""
