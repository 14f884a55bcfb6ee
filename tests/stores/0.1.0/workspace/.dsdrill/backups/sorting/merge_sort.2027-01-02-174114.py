# a first draft
