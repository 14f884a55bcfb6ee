"""Lets plain pytest tests in the judge use an answer in a runner as if they had imported it.

Data is copied with its exact type, and copies are kept in step. Any other object stays where it
is, and the other side gets a proxy. The judge unpickles nothing, and lets a runner use little
more of its objects than their public methods.
"""
