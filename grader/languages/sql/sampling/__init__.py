"""Draws small test databases from the real data that an exercise stands on.

Rows taken at random would hardly ever pass a selective filter. So `witnesses.py` asks the data
which rows make each part of the reference matter, `tables.py` adds the rows that they refer to,
and `samples.py` keeps the databases on which the reference has one right answer.
"""
