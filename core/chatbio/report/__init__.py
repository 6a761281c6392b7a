"""A stored run as words, figures, documents and tables. Importing the package loads no heavy library."""
