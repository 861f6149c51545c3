def result_of(search):
    """Runs a search that yields now and then to its end."""
    try:
        while True:
            next(search)
    except StopIteration as done:
        return done.value
