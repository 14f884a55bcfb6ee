"""Marking a results folder: `folders` opens one, `overview` sums it up, `answers` gives marks."""
