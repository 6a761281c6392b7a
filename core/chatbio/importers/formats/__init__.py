"""One module a format, each with `recognise(source)` and `read(source)`."""
